#include "core/sim/movers.h"

#include <utility>

#include "core/sim/goals.h"
#include "core/sim/sounds.h"
#include "core/sim/wounds.h"

namespace merlon::sim {
namespace {

constexpr double kCrawl = 1.0 / 8;
constexpr std::int32_t kTicsBetweenCrushes = 4;

bool movesBoth(const Play& play, const Mover& mover) {
    return mover.how.has(Action::kBothParts) ||
           (mover.how.part == kFloor && play.world().sectors[mover.sector].travel > 0);
}

void markMoving(Play& play, const Mover& mover, bool isMoving) {
    std::array<bool, 2>& parts = play.state.sectors[mover.sector].isMoving;
    parts[mover.how.part] = isMoving;
    if (movesBoth(play, mover)) parts.fill(isMoving);
}

Mover* moverOf(Play& play, std::int32_t sector, Part part) {
    if (!play.state.sectors[sector].isMoving[part]) return nullptr;
    for (Mover& mover : play.state.movers) {
        if (mover.sector == sector && mover.how.part == part) return &mover;
    }
    return nullptr;
}

Makeover makeoverOf(const Play& play, const Action& action, std::int32_t sector, double goal) {
    const std::int32_t change = static_cast<std::int32_t>(action.change) & Action::kTextureAndEffect;
    const std::int32_t model = change == 0 ? kNone : modelFor(play.space, action, sector, goal);
    if (model == kNone) return {};
    Makeover makeover{.texture = play.state.sectors[model].textures[action.part]};
    if (change == Action::kTextureNoEffect) makeover.effect = 0;
    if (change == Action::kTextureAndEffect) makeover.effect = play.state.sectors[model].effect;
    return makeover;
}

void makeOver(Play& play, std::int32_t sector, Part part, const Makeover& makeover) {
    if (makeover.texture != kNone) play.state.sectors[sector].textures[part] = makeover.texture;
    if (makeover.effect != kNone) play.state.sectors[sector].effect = makeover.effect;
}

bool launch(Play& play, const Action& action, std::int32_t sector, double goal) {
    const double here = play.space.heightOf(sector, action.part);
    Mover mover{action, sector, goal, here, action.delay, makeoverOf(play, action, sector, goal)};
    const std::array<bool, 2>& isMoving = play.state.sectors[sector].isMoving;
    if (isMoving[action.part] || (movesBoth(play, mover) && (isMoving[kFloor] || isMoving[kCeiling]))) return false;
    if (action.way == 0) mover.how.way = goal < here ? -1 : 1;
    if (action.cycle != Action::kOnce && action.part == kFloor)
        mover.goal = mover.how.way < 0 ? std::min(goal, here) : std::max(goal, here);
    // A door shuts on its floor, wherever it began.
    if (action.cycle == Action::kReturns && action.part == kCeiling && action.goal == Action::kLowestCeiling)
        mover.home = play.space.heightOf(sector, kFloor);
    if (action.cycle == Action::kShuttles) {
        mover.home = std::max(here, goalOf(play.space, {.goal = Action::kHighestFloor, .way = 1}, sector));
        mover.homeward = play.state.roll(2) == 0;
    }
    if (action.has(Action::kChangesFirst)) makeOver(play, sector, action.part, std::exchange(mover.makeover, {}));
    markMoving(play, mover, /*isMoving=*/true);
    play.state.movers.push_back(mover);
    return true;
}

bool buildStairs(Play& play, const Action& action, std::int32_t first) {
    const double base = play.space.heightOf(first, kFloor);
    double rise = 0;
    for (const std::int32_t sector : sectorsMovedBy(play.space, action, first)) {
        rise += action.by;
        Action step = action;
        step.way = action.by < 0 ? -1 : 1;
        if (action.has(Action::kInStep) && action.by != 0)
            step.speed = step.backSpeed = action.speed * rise / action.by;
        if (!launch(play, step, sector, base + rise)) return sector != first;
    }
    return true;
}

bool sinkDonut(Play& play, const Action& action, std::int32_t pillar) {
    const std::vector<std::int32_t> parts = sectorsMovedBy(play.space, action, pillar);
    const std::int32_t outside = parts.size() < 2 ? kNone : outsideOfRing(play.space, pillar, parts[1]);
    if (outside == kNone) return false;
    const double goal = play.space.heightOf(outside, kFloor);
    Action ring = action;
    ring.way = 1;
    ring.speed = action.backSpeed;
    if (!launch(play, ring, parts[1], goal)) return false;
    play.state.movers.back().makeover = {play.state.sectors[outside].textures[kFloor], 0};
    Action sinking = action;
    sinking.way = -1;
    launch(play, sinking, pillar, goal);
    return true;
}

/// What an action does to a floor or ceiling that is on its way already.
bool interrupt(Mover& mover, const Action& action, bool byPlayer) {
    if (action.kind == Action::kStop) {
        mover.isPaused |= mover.how.cycle == action.cycle;
        return true;
    }
    if (mover.how.cycle != action.cycle) return false;
    if (mover.isPaused) return std::exchange(mover.isPaused, false);
    const bool isDoor = action.isManual && action.part == kCeiling && action.cycle == Action::kReturns;
    // Monsters open doors, and never shut them.
    if (!isDoor || (!mover.homeward && !byPlayer)) return false;
    mover.homeward = !mover.homeward;
    mover.waiting = 0;
    return true;
}

void setHeight(Play& play, const Mover& mover, double height) {
    const double shift = height - play.world().sectors[mover.sector].parts[mover.how.part].height;
    std::array<double, 2>& shifts = play.space.shifts[mover.sector];
    if (movesBoth(play, mover)) shifts[1 - mover.how.part] += shift - shifts[mover.how.part];
    shifts[mover.how.part] = shift;
}

struct Rider {
    Entity* entity;
    double headroom;
};

std::vector<Rider> ridersOf(Play& play, std::int32_t sector) {
    const auto& [low, high] = play.space.extentOf(sector);
    std::vector<Rider> riders;
    for (Entity& entity : play.state.entities) {
        const double radius = play.bodyOf(entity).radius;
        const Vec& feet = entity.feet;
        if (feet.x < low.x - radius || feet.x > high.x + radius || feet.y < low.y - radius ||
            feet.y > high.y + radius || entity.pose == Entity::kGone)
            continue;
        const Stance stance = play.colliderFor(entity).stanceAt(feet);
        riders.push_back({&entity, stance.ceiling - stance.floor});
    }
    return riders;
}

/// Moves it to that height with all that stands on it. Returns false when something in the way has held it back.
bool advance(Play& play, Mover& mover, double height, bool mindsEntities) {
    const double before = play.space.heightOf(mover.sector, mover.how.part);
    const std::vector<Rider> riders = mindsEntities ? ridersOf(play, mover.sector) : std::vector<Rider>();
    setHeight(play, mover, height);
    const bool crushes = mover.how.damage > 0 && play.cast().hasFights();
    bool isHeld = false;
    for (const auto& [entity, headroom] : riders) {
        const bool isInTheWay = Play::isAlive(*entity) || (entity->isPlayer() && !play.isPlayerDead());
        if (!isInTheWay) continue;
        const Stance stance = play.colliderFor(*entity).stanceAt(entity->feet);
        if (stance.ceiling - stance.floor >= std::min(headroom, play.bodyOf(*entity).height)) continue;
        isHeld |= !crushes || mover.how.has(Action::kHalts);
        mover.isSlowed |= crushes && mover.how.has(Action::kSlows);
        if (crushes && play.state.tic % kTicsBetweenCrushes == 0)
            hurt(play, *entity, static_cast<std::int32_t>(mover.how.damage));
    }
    if (isHeld) {
        setHeight(play, mover, before);
        return false;
    }
    for (const auto& [entity, headroom] : riders) {
        // One that snaps up takes along what is on it, however far that is.
        const double lift =
            mover.how.part == kFloor && entity->sector == mover.sector ? std::max(0.0, height - before) : 0;
        const double floor = play.colliderFor(*entity).stanceAt(entity->feet + Vec{0, 0, lift}).floor;
        const bool follows = entity->grounded && entity->feet.z - floor <= std::abs(height - before) + 1;
        if (follows || floor > entity->feet.z) entity->feet.z = floor;
    }
    return true;
}

/// From the sector's nearest part.
void playFromSector(Play& play, std::int32_t sector, Cast::Sound role) {
    const auto& [low, high] = play.space.extentOf(sector);
    const Vec& feet = play.player().feet;
    if (low.x > high.x) return;
    playSound(play, soundFor(play, role),
              Vec{std::clamp(feet.x, low.x, high.x), std::clamp(feet.y, low.y, high.y), feet.z});
}

bool isADoor(const Action& how) {
    return how.part == kCeiling && how.damage == 0 &&
           (how.goal == Action::kLowestCeiling || how.goal == Action::kOwnFloor);
}

/// Returns whether it has come to its end.
bool arrive(Play& play, Mover& mover) {
    if (std::exchange(mover.heardWay, 0) != 0 && !isADoor(mover.how))
        playFromSector(play, mover.sector, Cast::kLiftStops);
    if (!mover.homeward) makeOver(play, mover.sector, mover.how.part, std::exchange(mover.makeover, {}));
    if (mover.how.cycle == Action::kOnce || (mover.how.cycle == Action::kReturns && mover.homeward)) return true;
    mover.homeward = !mover.homeward;
    mover.waiting = mover.how.wait;
    mover.isSlowed = false;
    mover.isPaused = mover.how.cycle == Action::kToggles;
    return false;
}

bool stepMover(Play& play, Mover& mover, bool mindsEntities) {
    if (mover.isPaused) return false;
    if (mover.waiting > 0) {
        mover.waiting -= 1;
        return false;
    }
    const Action& how = mover.how;
    const double way = mover.homeward ? -how.way : how.way;
    double end = mover.homeward ? mover.home : mover.goal;
    if (!movesBoth(play, mover) && how.part == kFloor && way > 0)
        end = std::min(end, play.space.heightOf(mover.sector, kCeiling));
    if (!movesBoth(play, mover) && how.part == kCeiling && way < 0)
        end = std::max(end, play.space.heightOf(mover.sector, kFloor));
    if (std::exchange(mover.heardWay, way) != way) {
        const Cast::Sound door = way > 0 ? Cast::kDoorOpens : Cast::kDoorShuts;
        playFromSector(play, mover.sector, isADoor(how) ? door : Cast::kLiftStarts);
    }
    const double speed = mover.homeward ? how.backSpeed : how.speed;
    const double next = play.space.heightOf(mover.sector, how.part) + way * (mover.isSlowed ? kCrawl : speed);
    // As in Doom, it notices that it has arrived only when it would go past.
    const bool arrives = (next - end) * way > 0;
    if (advance(play, mover, arrives ? end : next, mindsEntities)) return arrives && arrive(play, mover);
    if (how.damage == 0 && how.cycle != Action::kOnce) mover.homeward = false;
    return false;
}

}  // namespace

bool startMovers(Play& play, const Action& action, bool byPlayer) {
    bool hasDone = false;
    for (const std::int32_t sector : play.world().targetsOf(action)) {
        if (action.kind == Action::kChange) {
            makeOver(play, sector, action.part,
                     makeoverOf(play, action, sector, play.space.heightOf(sector, action.part)));
            hasDone = true;
        } else if (Mover* mover = moverOf(play, sector, action.part)) {
            hasDone |= interrupt(*mover, action, byPlayer);
        } else if (action.kind == Action::kStairs) {
            hasDone |= buildStairs(play, action, sector);
        } else if (action.kind == Action::kDonut) {
            hasDone |= sinkDonut(play, action, sector);
        } else if (action.kind == Action::kMove) {
            hasDone |= launch(play, action, sector, goalOf(play.space, action, sector));
        }
    }
    if (action.kind == Action::kStop && action.cycle == Action::kOnce) endMovers(play, action);
    return hasDone;
}

void endMovers(Play& play, const Action& action) {
    const std::span<const std::int32_t> targets = play.world().targetsOf(action);
    std::erase_if(play.state.movers, [&](const Mover& mover) {
        const bool ends = mover.how.part == action.part && std::count(targets.begin(), targets.end(), mover.sector) > 0;
        if (ends) markMoving(play, mover, /*isMoving=*/false);
        return ends;
    });
}

void settleMover(const Play& play, const Mover& mover, std::array<double, 2>& shifts, SectorState& sector) {
    const Part part = mover.how.part;
    const bool stays = mover.how.cycle == Action::kOnce || (mover.how.cycle == Action::kToggles && !mover.homeward);
    double end = stays ? mover.goal : mover.home;
    if (!movesBoth(play, mover))
        end = part == kFloor ? std::min(end, play.space.heightOf(mover.sector, kCeiling))
                             : std::max(end, play.space.heightOf(mover.sector, kFloor));
    const double by = end - play.space.heightOf(mover.sector, part);
    shifts[part] += by;
    if (movesBoth(play, mover)) shifts[1 - part] += by;
    if (mover.makeover.texture != kNone) sector.textures[part] = mover.makeover.texture;
    if (mover.makeover.effect != kNone) sector.effect = mover.makeover.effect;
}

void stepMovers(Play& play, bool mindsEntities) {
    // What a crusher kills may start more, which join in the next tic.
    std::vector<Mover> movers = std::exchange(play.state.movers, {});
    std::erase_if(movers, [&](Mover& mover) {
        const bool isDone = stepMover(play, mover, mindsEntities);
        if (isDone) markMoving(play, mover, /*isMoving=*/false);
        return isDone;
    });
    movers.insert(movers.end(), play.state.movers.begin(), play.state.movers.end());
    play.state.movers = std::move(movers);
}

}  // namespace merlon::sim
