#include "core/sim/game.h"

namespace merlon {

namespace sim {
namespace {

/// Of the walking speed.
constexpr double kSwimmingShare = 0.6;

template <class T>
bool holds(const std::vector<T>& sorted, const T& item) {
    return std::binary_search(sorted.begin(), sorted.end(), item);
}

template <class T>
void put(std::vector<T>& sorted, const T& item) {
    if (!holds(sorted, item)) sorted.insert(std::lower_bound(sorted.begin(), sorted.end(), item), item);
}

double apart(const Vec& a, const Vec& b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

}  // namespace

Game::Game(World world) : collisionWorld_(std::move(world)) { place(collisionWorld_.world().start.at); }

void Game::resume(const Game& earlier) {
    state_ = earlier.state_;
    story_.resume(earlier.story_);
    std::copy_n(earlier.collisionWorld_.shifts.begin(),
                std::min(earlier.collisionWorld_.shifts.size(), collisionWorld_.shifts.size()),
                collisionWorld_.shifts.begin());
    std::erase_if(state_.movers, [&](const Mover& mover) {
        return static_cast<std::size_t>(mover.sector) >= collisionWorld_.shifts.size();
    });
    const Vec& feet = state_.feet;
    if (collisionWorld_.sectorAt(feet.x, feet.y) == kNone && earlier.collisionWorld_.sectorAt(feet.x, feet.y) != kNone)
        place(world().start.at);
}

void Game::place(Vec feet) {
    const std::int32_t sector = collisionWorld_.sectorAt(feet.x, feet.y);
    feet.z = std::max(feet.z, collisionWorld_.heightAt(sector, kFloor, feet.x, feet.y));
    // From within a slab it comes out on top, and that may be within another.
    for (std::size_t round = 0; round < collisionWorld_.slabsIn(sector).size(); ++round) {
        for (const Slab& slab : collisionWorld_.slabsIn(sector)) {
            if (slab.water == kNone && collisionWorld_.heightAt(slab.body, slab.bottom, feet.x, feet.y) <= feet.z)
                feet.z = std::max(feet.z, collisionWorld_.heightAt(slab.body, slab.top, feet.x, feet.y));
        }
    }
    const Stance stance = collider_.stanceAt(feet);
    state_.feet = {feet.x, feet.y, std::max(stance.floor, std::min(feet.z, stance.ceiling - world().body.height))};
    state_.velocity = {};
    state_.grounded = state_.feet.z == stance.floor;
    state_.lag = 0;
}

void Game::step(const Input& input) {
    const double grip = state_.grounded || state_.swimming ? 0.2 : 0.04;
    const double effort = std::sqrt(input.east * input.east + input.north * input.north);
    const double speed = world().body.speed * (effort > 2 ? 2 / effort : 1) * (state_.swimming ? kSwimmingShare : 1);
    const auto gathered = [&](double now, double wish) {
        return std::abs(wish * speed - now) < 1 ? wish * speed : now + (wish * speed - now) * grip;
    };
    stride(input, gathered(state_.velocity.x, input.east), gathered(state_.velocity.y, input.north));
}

void Game::stride(const Input& input, double east, double north) {
    events_.clear();
    moveSectors(true);
    state_.velocity.x = east;
    state_.velocity.y = north;
    travel(east * kSeconds, north * kSeconds);
    if (!swim(input)) fall(input.jump);
    if (input.use && !state_.wasUsing && !story_.useAhead(input.faceEast, input.faceNorth)) use(input);
    state_.wasUsing = input.use;
    enterSpots(false);
    story_.step();
    state_.arrived &= apart(state_.feet, state_.arrival) < 2 * world().body.radius;
    state_.lag = std::abs(state_.lag) < 0.01 ? 0 : state_.lag * 0.8;
}

void Game::travel(double east, double north) {
    const Body& body = world().body;
    const int moves = static_cast<int>(std::ceil(std::sqrt(east * east + north * north) / (body.radius / 4)));
    for (int move = 0; move < moves; ++move) {
        const Vec from = state_.feet;
        const Vec to = state_.feet = collider_.slide(from, east / moves, north / moves);
        if (to == from) return;
        if (to.z - from.z > apart(from, to) * body.steepest)
            state_.lag = std::min(state_.lag + to.z - from.z, body.eye() / 2);
        collisionWorld_.walls().near(to.x, to.y, body.radius, near_);
        for (const std::uint32_t index : near_) {
            const Wall& wall = world().walls[index];
            if (wall.action == kNone || world().actions[wall.action].cause != Action::kCrossed ||
                lineOf(wall).crossing(from, to) < 0)
                continue;
            // A teleporter's pad can be left from behind.
            if (world().actions[wall.action].kind != Action::kTeleport || lineOf(wall).sideOf(from) > 0)
                setOff(static_cast<std::int32_t>(index));
            if (state_.feet != to) return;
        }
    }
}

void Game::fall(bool jump) {
    const Body& body = world().body;
    Vec& feet = state_.feet;
    Stance stance = collider_.stanceAt(feet);
    const double steepness = std::sqrt(stance.perX * stance.perX + stance.perY * stance.perY);
    const bool slips = state_.grounded && steepness > body.steepest;
    if (slips) {
        const double slip = std::min(body.radius / 4, 2.0) / steepness;
        feet = collider_.slide(feet, -stance.perX * slip, -stance.perY * slip);
        stance = collider_.stanceAt(feet);
    }
    if (jump && state_.grounded && !slips && body.jump > 0) {
        state_.velocity.z = std::sqrt(2 * kGravity * body.jump);
    } else if (state_.grounded && feet.z - stance.floor <= body.step) {
        if (feet.z - stance.floor > body.step / 4)
            state_.lag = std::max(state_.lag + stance.floor - feet.z, -body.eye() / 4);
        feet.z = stance.floor;
    }
    feet.z += (state_.velocity.z - kGravity * kSeconds / 2) * kSeconds;
    state_.velocity.z -= kGravity * kSeconds;
    if (feet.z > stance.ceiling - body.height) {
        feet.z = stance.ceiling - body.height;
        state_.velocity.z = std::min(state_.velocity.z, 0.0);
    }
    state_.grounded = feet.z <= stance.floor;
    if (!state_.grounded) return;
    feet.z = stance.floor;
    state_.velocity.z = 0;
}

bool Game::swim(const Input& input) {
    constexpr double kEyeAboveWater = 8;
    constexpr double kSlightestDive = 0.35;
    const Body& body = world().body;
    const double stroke = body.speed * kSwimmingShare;
    Vec& feet = state_.feet;
    const Slab* water = collisionWorld_.waterAt({feet.x, feet.y, feet.z + body.height / 2});
    // A leap out of the water is not slowed by it.
    state_.swimming = water && state_.velocity.z <= stroke;
    if (!state_.swimming) return false;

    const double afloat = collisionWorld_.heightAt(water->body, water->top, feet.x, feet.y) +
                          std::min(kEyeAboveWater, body.eye() - body.height * 0.55) - body.eye();
    const double depth = afloat - feet.z;
    double wish = std::min(depth * 4, input.jump ? stroke : stroke * std::max(0.25, input.rise));
    if (input.rise < -kSlightestDive && !input.jump) wish = stroke * input.rise;
    state_.velocity.z += (wish - state_.velocity.z) * 0.15;
    if (input.jump && depth < 4) state_.velocity.z = std::sqrt(2 * kGravity * body.eye());

    const Stance stance = collider_.stanceAt(feet);
    feet.z = std::max(stance.floor, std::min(feet.z + state_.velocity.z * kSeconds, stance.ceiling - body.height));
    state_.grounded = false;
    return true;
}

std::int32_t Game::waterColour() const {
    const Slab* water = collisionWorld_.waterAt({state_.feet.x, state_.feet.y, eyeHeight()});
    return water ? water->water : kNone;
}

void Game::use(const Input& input) {
    constexpr double kSight = 2048;
    const double reach = world().body.radius + 48;
    const Vec& feet = state_.feet;
    const Vec far{feet.x + input.faceEast * kSight, feet.y + input.faceNorth * kSight};
    std::vector<std::pair<double, std::int32_t>> met;
    collisionWorld_.walls().near((feet.x + far.x) / 2, (feet.y + far.y) / 2, kSight / 2, near_);
    for (const std::uint32_t index : near_) {
        if (const double share = lineOf(world().walls[index]).crossing(feet, far); share >= 0)
            met.emplace_back(share, index);
    }
    std::sort(met.begin(), met.end());
    for (const auto& [share, index] : met) {
        const Wall& wall = world().walls[index];
        const Action::Cause cause = wall.action == kNone ? Action::kCrossed : world().actions[wall.action].cause;
        if (cause == Action::kShot ||
            (cause == Action::kUsed && share * kSight <= reach && lineOf(wall).sideOf(feet) > 0))
            return setOff(index);
        if (isShutAt(wall, feet.x + (far.x - feet.x) * share, feet.y + (far.y - feet.y) * share)) return;
    }
}

bool Game::isShutAt(const Wall& wall, double x, double y) const {
    const auto height = [&](std::int32_t sector, Part part) { return collisionWorld_.heightAt(sector, part, x, y); };
    return wall.front == kNone || wall.back == kNone ||
           std::min(height(wall.front, kCeiling), height(wall.back, kCeiling)) <=
               std::max(height(wall.front, kFloor), height(wall.back, kFloor));
}

bool Game::sees(const Vec& point) const {
    const Vec& feet = state_.feet;
    const std::int32_t goal = collisionWorld_.sectorAt(point.x, point.y);
    const bool inDoor =
        goal != kNone && collisionWorld_.heightOf(goal, kCeiling) <= collisionWorld_.heightOf(goal, kFloor);
    std::vector<std::uint32_t> near;
    collisionWorld_.walls().near((feet.x + point.x) / 2, (feet.y + point.y) / 2, apart(feet, point) / 2, near);
    return std::none_of(near.begin(), near.end(), [&](std::uint32_t index) {
        const Wall& wall = world().walls[index];
        const double share = lineOf(wall).crossing(feet, point);
        // What hangs on a wall may be a hair behind it.
        return share >= 0 && (1 - share) * apart(feet, point) > 2 &&
               !(inDoor && (wall.front == goal || wall.back == goal)) &&
               isShutAt(wall, feet.x + (point.x - feet.x) * share, feet.y + (point.y - feet.y) * share);
    });
}

void Game::give(const std::string& item) { put(state_.items, item); }

void Game::enterSpots(bool quietly) {
    const Body& body = world().body;
    const Vec feet = state_.feet;
    std::vector<std::uint32_t> near;
    collisionWorld_.spots().near(feet.x, feet.y, body.radius, near);
    std::erase_if(near, [&](std::uint32_t index) {
        // It rides on its floor.
        const Spot& spot = world().spots[index];
        const double bottom = spot.at.z + (spot.rides == kNone ? 0 : collisionWorld_.shifts[spot.rides][spot.ridden]);
        return apart(feet, spot.at) > spot.radius + body.radius || feet.z > bottom + spot.height ||
               feet.z + body.height < bottom;
    });
    const std::vector<std::int32_t> before = std::move(state_.within);
    state_.within.clear();
    for (const std::uint32_t index : near) put(state_.within, world().spots[index].object);
    for (const std::uint32_t index : near) {
        const Spot& spot = world().spots[index];
        const Action& action = world().actions[spot.action];
        if (quietly && action.kind != Action::kTeleport) std::erase(state_.within, spot.object);
        if (quietly || holds(before, spot.object) || holds(state_.spentObjects, spot.object)) continue;
        if (perform(spot.action) && !action.repeats) put(state_.spentObjects, spot.object);
        if (state_.feet != feet) return;
    }
}

void Game::setOff(std::int32_t wall) {
    const std::int32_t index = world().walls[wall].action;
    if (holds(state_.spentWalls, wall) || !perform(index)) return;
    if (!world().actions[index].repeats) put(state_.spentWalls, wall);
    if (world().actions[index].cause != Action::kCrossed && std::erase(state_.thrown, wall) == 0)
        put(state_.thrown, wall);
}

bool Game::perform(std::int32_t index, bool insists) {
    const Action& action = world().actions[index];
    if (insists) {
        const auto first = world().targets.begin() + action.firstTarget;
        std::erase_if(state_.movers, [&](const Mover& mover) {
            return std::count(first, first + action.targetCount, mover.sector) > 0;
        });
        state_.arrived &= action.kind != Action::kTeleport;
    }
    if (action.needs != kNone && !holds(state_.items, world().texts[action.needs])) {
        events_.push_back({Event::kLacked, action.needs});
        return false;
    }
    if ((action.kind == Action::kMove || action.kind == Action::kStairs) && !start(action)) return false;
    if (action.kind == Action::kTeleport) {
        if (state_.arrived) return false;
        place(action.to);
        state_.arrival = state_.feet;
        state_.arrived = true;
        enterSpots(true);
        events_.push_back({Event::kTeleported, index});
    }
    if (action.gives != kNone) put(state_.items, world().texts[action.gives]);
    if (action.kind == Action::kTake) events_.push_back({Event::kTook, index});
    if (action.message != kNone) events_.push_back({Event::kSaid, action.message});
    if (action.kind == Action::kExit) events_.push_back({Event::kExited, index});
    return true;
}

bool Game::start(const Action& action) {
    bool began = false;
    for (std::int32_t i = action.firstTarget; i < action.firstTarget + action.targetCount; ++i) {
        const std::int32_t first = world().targets[i];
        double goal = collisionWorld_.goalOf(action, first);
        for (const std::int32_t sector :
             action.kind == Action::kStairs ? collisionWorld_.stairFrom(first) : std::vector{first}) {
            const auto busy = std::find_if(state_.movers.begin(), state_.movers.end(),
                                           [&](const Mover& mover) { return mover.sector == sector; });
            // A door that is closing opens again.
            if (busy != state_.movers.end() && busy->part == kCeiling && busy->homeward && action.wait > 0)
                busy->homeward = false;
            if (busy != state_.movers.end()) break;
            const double now = collisionWorld_.shifts[sector][action.part];
            state_.movers.push_back({sector, action.part, now + goal - collisionWorld_.heightOf(sector, action.part),
                                     now, action.speed, action.wait});
            goal += action.by;
            began = true;
        }
    }
    return began;
}

void Game::moveSectors(bool mindPlayer) {
    const auto headroom = [&] {
        const Stance stance = collider_.stanceAt(state_.feet);
        return stance.ceiling - stance.floor;
    };
    std::erase_if(state_.movers, [&](Mover& mover) {
        double& shift = collisionWorld_.shifts[mover.sector][mover.part];
        const double goal = mover.homeward ? mover.home : mover.goal;
        if (shift == goal) {
            if (mover.homeward || mover.wait <= 0) return true;
            mover.homeward = (mover.waited += kSeconds) >= mover.wait;
            if (mover.homeward) mover.waited = 0;
            return false;
        }
        const double before = shift;
        const double room = mindPlayer ? headroom() : 0;
        const auto moveTo = [&](double to) {
            if (mover.part == kFloor && world().sectors[mover.sector].travel > 0)
                collisionWorld_.shifts[mover.sector][kCeiling] = to;
            shift = to;
        };
        moveTo(std::clamp(goal, shift - mover.speed * kSeconds, shift + mover.speed * kSeconds));
        // Nothing crushes: it goes back, or waits.
        if (mindPlayer && headroom() < std::min(room, world().body.height)) {
            moveTo(before);
            mover.homeward = false;
        }
        return false;
    });
}

}  // namespace sim

}  // namespace merlon
