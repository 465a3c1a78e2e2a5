#include "core/sim/triggers.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/lamps.h"
#include "core/sim/live_objects.h"
#include "core/sim/movers.h"
#include "core/sim/sounds.h"
#include "core/sim/wounds.h"

namespace merlon::sim {
namespace {

bool opens(const State& state, const Lock& lock) {
    const auto isHeld = [&](const std::string& item) { return holds(state.items, item) || holds(state.forms, item); };
    return std::all_of(lock.needs.begin(), lock.needs.end(), [&](const std::vector<std::string>& group) {
        return std::any_of(group.begin(), group.end(), isHeld);
    });
}

/// Where a teleporter puts something, and by how much it turns it.
struct Landing {
    Vec at;
    Vec turn;
};

Landing landingOf(const Play& play, const Action& action, const Entity& who) {
    const auto wayOf = [&](std::int32_t index) {
        const Wall& wall = play.world().walls[index];
        return Vec{wall.x1 - wall.x0, wall.y1 - wall.y0};
    };
    if (action.kind == Action::kTeleport) {
        if (!action.has(Action::kSeamless) || action.manner == 1)
            return {action.to, action.facing.turnedBack(who.facing)};
        if (action.manner == 0 || action.wall == kNone) return {action.to, {1, 0}};
        const Vec through = wayOf(action.wall).heading().turned({0, 1});
        return {action.to, action.manner == 2 ? through.turnedBack(action.facing) : action.facing.turnedBack(through)};
    }
    // It comes out of the other wall's front as it went into this one's.
    constexpr double kClear = 1.0 / 16;
    const Wall& entry = play.world().walls[action.wall];
    const Wall& exit = play.world().walls[action.toWall];
    const bool isReversed = action.has(Action::kReversed);
    const Vec along = wayOf(action.toWall) * (isReversed ? 1 : -1);
    const Vec on = lineOf(entry).nearest(who.feet.x, who.feet.y);
    const Vec at = (isReversed ? Vec{exit.x0, exit.y0} : Vec{exit.x1, exit.y1}) + along * on.z +
                   along.heading().turned({0, 1}) * std::max(kClear, (who.feet - on).across());
    return {{at.x, at.y, -HUGE_VAL}, along.heading().turnedBack(wayOf(action.wall).heading())};
}

bool teleport(Play& play, const Action& action, Entity& who) {
    const bool isSeamless = action.has(Action::kSeamless);
    if (who.isPlayer() && play.state.arrived && !isSeamless) return false;
    const auto [at, turn] = landingOf(play, action, who);
    Entity arrived = who;
    settle(play, arrived, at);
    const std::vector<std::int32_t> occupants = occupantsAt(play, arrived, arrived.feet);
    if (!who.isPlayer() && !occupants.empty()) return false;
    for (const std::int32_t index : occupants) hurt(play, play.state.entities[index], kFatal, who.index);

    const Entity left = std::exchange(who, arrived);
    who.facing = left.facing.turned(turn).heading();
    if (isSeamless) {
        who.velocity = left.velocity.turned(turn);
        who.grounded = left.grounded;
        if (!left.grounded) who.feet.z += left.feet.z - play.colliderFor(left).stanceAt(left.feet).floor;
    } else {
        playSound(play, soundFor(play, Cast::kTeleport), who);
        spawn(play, play.cast().roles.flash, left.feet);
        spawn(play, play.cast().roles.flash, who.feet + who.facing * 20);
    }
    if (!who.isPlayer()) return true;
    play.state.arrival = who.feet;
    play.state.arrived = !isSeamless;
    play.state.lag = 0;
    enterSpots(play, /*quietly=*/true);
    play.events.push_back({Event::kTeleported});
    return true;
}

bool carryOut(Play& play, const Action& action, Entity& who) {
    switch (action.kind) {
        case Action::kTeleport:
        case Action::kTeleportToWall:
            return teleport(play, action, who);
        case Action::kStairs: {
            Action stairs = action;
            if (holds(play.state.turnedWalls, action.wall)) stairs.by = -action.by;
            return startMovers(play, stairs);
        }
        case Action::kMove:
        case Action::kDonut:
        case Action::kChange:
        case Action::kStop:
            return startMovers(play, action, who.isPlayer());
        case Action::kLight:
            startLamps(play, action);
            return true;
        case Action::kHurt:
            hurt(play, who, static_cast<std::int32_t>(action.damage));
            return true;
        case Action::kMoveObject:
            return startObject(play, action.object, action.way, who);
        case Action::kTake:
            playSound(play, soundFor(play, Cast::kPickUp));
            return true;
        case Action::kCheckpoint:
            playSound(play, soundFor(play, Cast::kCheckpoint));
            return play.isAtCheckpoint = true;
        default:
            return who.isPlayer();
    }
}

}  // namespace

bool perform(Play& play, std::int32_t index, Entity& who, bool insists) {
    State& state = play.state;
    const World& world = play.world();
    const Action& action = world.actions[index];
    if (insists) {
        endMovers(play, action);
        state.arrived &= action.kind != Action::kTeleport;
    }
    if (action.lock != kNone && !(who.isPlayer() && opens(state, world.locks[action.lock]))) {
        if (!who.isPlayer()) return false;
        play.say(world.locks[action.lock].refusal);
        playSound(play, soundFor(play, Cast::kRefusal));
        return false;
    }
    bool hasDone = carryOut(play, action, who);
    if (action.next != kNone && !(hasDone && action.has(Action::kOrElse))) hasDone |= perform(play, action.next, who);
    if (!hasDone || !who.isPlayer()) return hasDone;
    if (action.gives != kNone) state.gain(world.texts[action.gives]);
    if (action.form != kNone) put(state.forms, world.texts[action.form]);
    if (action.message != kNone) play.say(world.texts[action.message]);
    if (action.kind == Action::kExit) {
        state.finished = true;
        if (action.message != kNone) state.parting = world.texts[action.message];
        for (const Exit& exit : world.exits) {
            if (exit.action != index) continue;
            state.nextLevel = exit.level == kNone ? "" : world.texts[exit.level];
            state.nextPlace = exit.place == kNone ? "" : world.texts[exit.place];
        }
        play.events.push_back({Event::kExited});
    }
    return true;
}

bool setOff(Play& play, std::int32_t wall, Entity& who, std::int32_t causes, const Vec& from) {
    constexpr std::int32_t kByHand = Action::kPlayerUses | Action::kPlayerBumps | Action::kMonsterUses;
    constexpr std::int32_t kByCrossing = Action::kPlayerCrosses | Action::kMonsterCrosses | Action::kMissileCrosses;
    State& state = play.state;
    const std::int32_t index = play.world().walls[wall].action;
    if (index == kNone || (play.world().actions[index].causes & causes) == 0 || holds(state.spentWalls, wall))
        return false;
    const Action& action = play.world().actions[index];
    // A teleporter's pad can be left from behind.
    const bool needsFront = action.teleports() || (action.causes & Action::kOnlyFromFront) ||
                            ((causes & kByHand) && !(action.causes & Action::kAlsoFromBehind));
    if ((needsFront && lineOf(play.world().walls[wall]).sideOf(from) <= 0) || !perform(play, index, who)) return false;
    if (!action.repeats) put(state.spentWalls, wall);
    if (action.has(Action::kAlternates) && std::erase(state.turnedWalls, wall) == 0) put(state.turnedWalls, wall);
    if (causes & kByCrossing) return true;
    if (!action.isManual) playSound(play, soundFor(play, Cast::kSwitch), who);
    if (action.repeats && play.cast().hasFights()) {
        state.buttons.emplace_back(state.tic + kTicsASecond, wall);
        put(state.thrown, wall);
    } else if (std::erase(state.thrown, wall) == 0) {
        put(state.thrown, wall);
    }
    return true;
}

void crossWalls(Play& play, Entity& entity, const Vec& from) {
    std::int32_t cause = Action::kPlayerCrosses;
    if (!entity.isPlayer())
        cause = play.typeOf(entity).is(ActorType::kIsMissile) ? Action::kMissileCrosses : Action::kMonsterCrosses;
    const Vec to = entity.feet;
    for (const Tracer::Crossing& crossing : std::vector(play.tracer.cross(from, to, 0))) {
        setOff(play, crossing.wall, entity, cause, from);
        if (entity.feet != to) return;
    }
}

void useWall(Play& play) {
    constexpr double kSight = 2048;
    Entity& player = play.player();
    const double reach = play.world().body.radius + 48;
    const Vec from = player.feet;
    const Vec way = player.facing * kSight;
    for (const auto& [share, index] : std::vector(play.tracer.cross(from, from + way, Wall::kUse))) {
        const Wall& wall = play.world().walls[index];
        const std::int32_t causes = wall.action == kNone ? 0 : play.world().actions[wall.action].causes;
        const bool faces = lineOf(wall).sideOf(from) > 0 || (causes & Action::kAlsoFromBehind);
        std::int32_t offered = play.state.arms.weapon != kNone ? 0 : Action::kPlayerShoots;
        if (share * kSight <= reach && faces) offered |= Action::kPlayerUses | Action::kPlayerBumps;
        if (causes & offered) {
            setOff(play, index, player, causes & offered, from);
            if ((wall.blocks & Wall::kPassesUse) == 0) return;
        }
        if (isShutAt(play.space, wall, from + way * share)) return;
    }
}

std::vector<std::uint32_t> spotsAtPlayer(const Play& play) {
    const World& world = play.world();
    const Vec feet = play.player().feet;
    std::vector<std::uint32_t> near;
    play.space.spotsNear(feet.x, feet.y, world.body.radius, near);
    std::erase_if(near, [&](std::uint32_t index) {
        // It rides on its floor.
        const Spot& spot = world.spots[index];
        const Vec at = play.placeOn(spot.owner, spot.at);
        const double bottom = at.z + (spot.rides == kNone ? 0 : play.space.shifts[spot.rides][spot.ridden]);
        return play.isGone(spot.owner) || (feet - at).across() > spot.radius + world.body.radius ||
               feet.z > bottom + spot.height || feet.z + world.body.height < bottom;
    });
    return near;
}

void enterSpots(Play& play, bool quietly) {
    State& state = play.state;
    const World& world = play.world();
    const Vec feet = play.player().feet;
    const std::vector<std::uint32_t> near = spotsAtPlayer(play);
    const std::vector<std::int32_t> before = std::exchange(state.within, {});
    for (const std::uint32_t index : near) put(state.within, world.spots[index].object);
    for (const std::uint32_t index : near) {
        const Spot& spot = world.spots[index];
        const Action& action = world.actions[spot.action];
        if (quietly && action.kind != Action::kTeleport) std::erase(state.within, spot.object);
        if (quietly || holds(before, spot.object) || holds(state.spentObjects, spot.object)) continue;
        if (perform(play, spot.action, play.player()) && !action.repeats) put(state.spentObjects, spot.object);
        if (play.player().feet != feet) return;
    }
}

void stepButtons(Play& play) {
    std::erase_if(play.state.buttons, [&](const std::pair<std::int32_t, std::int32_t>& button) {
        const bool springs = button.first <= play.state.tic;
        if (springs) std::erase(play.state.thrown, button.second);
        return springs;
    });
}

}  // namespace merlon::sim
