#include "core/sim/live_objects.h"

#include <utility>

#include "core/script/value.h"
#include "core/sim/bodies.h"
#include "core/sim/sounds.h"
#include "core/sim/triggers.h"

namespace merlon::sim {
namespace {

/// About an axis of length 1 through the origin.
Transform turnAbout(const Vec& axis, double degrees) {
    if (degrees == 0) return {};
    const double cosine = script::cosine(degrees);
    const double sine = script::sine(degrees);
    const auto turned = [&](const Vec& way) {
        return way * cosine + axis.cross(way) * sine + axis * (axis.dot(way) * (1 - cosine));
    };
    return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

Vec placeOnPath(const LiveObject& object, std::span<const Waypoint> waypoints, double along) {
    Vec last = object.origin;
    double left = 0;
    for (const auto& [at, wait, arrival] : waypoints.subspan(object.path.first, object.path.count)) {
        if (along <= left) break;
        if (along < arrival) return last + (at - last) * ((along - left) / (arrival - left));
        last = at;
        left = arrival + wait;
    }
    return last;
}

/// As it would be a tic later, with nothing in its way.
ObjectState advanced(const Movement& movement, ObjectState next) {
    next.shift.step();
    next.turn.step();
    if (next.way == 0 || next.waiting > 0) {
        next.waiting = std::max(0.0, next.waiting - 1);
        return next;
    }
    next.along = std::clamp(next.along + next.way, 0.0, movement.tics);
    if (next.along != (next.way > 0 ? movement.tics : 0)) return next;
    const Movement::Then then = next.isPreviewed ? Movement::kReturns : movement.then;
    if (then == Movement::kLoops) {
        next.along = 0;
        next.hasLeapt |= movement.slide != Vec();
        return next;
    }
    const bool turnsRound = then == Movement::kRepeats || (then == Movement::kReturns && next.way > 0);
    next.way = turnsRound ? -next.way : 0;
    next.waiting = turnsRound ? std::min(movement.wait, next.isPreviewed ? kTicsASecond / 2.0 : HUGE_VAL) : 0;
    next.isHeard = false;
    return next;
}

/// An entity near a live object, before that moves.
struct Bystander {
    Entity* entity;
    Vec feet;
    double depth;
    double headroom;
    bool rides;
};

std::vector<Bystander> bystandersOf(Play& play, std::int32_t index) {
    constexpr double kLongestMove = 32;
    const CollisionWorld::MovingSolid* solid = play.space.solidOf(index);
    std::vector<Bystander> near;
    if (!solid) return near;
    for (Entity& entity : play.state.entities) {
        if (entity.pose == Entity::kGone ||
            !solid->isNear(entity.feet.x, entity.feet.y, play.bodyOf(entity).radius + kLongestMove))
            continue;
        Collider& collider = play.colliderFor(entity);
        const Stance stance = collider.stanceAt(entity.feet);
        near.push_back({&entity, entity.feet, collider.depthAt(entity.feet), stance.ceiling - stance.floor,
                        entity.grounded && stance.carrier == index});
    }
    return near;
}

/// Carries or pushes it, once the object has moved. Returns false if it has nowhere to go.
bool makeWay(Play& play, const Bystander& one, const Transform& before, const Transform& after) {
    constexpr double kLeeway = 0.25;
    constexpr int kShoves = 4;
    Entity& entity = *one.entity;
    const Body body = play.bodyOf(entity);
    Collider& collider = play.colliderFor(entity);
    const Vec by = one.rides ? after.of(before.back(one.feet)) - one.feet : Vec();
    entity.feet.z += std::max(0.0, by.z);
    const int moves = static_cast<int>(std::min(64.0, std::ceil(by.across() / (body.radius / 4))));
    for (int move = 0; move < moves; ++move) entity.feet = collider.slide(entity.feet, by.x / moves, by.y / moves);
    for (int shove = 0; shove < kShoves && collider.depthAt(entity.feet) > one.depth + kLeeway / 4; ++shove)
        entity.feet = collider.slide(entity.feet, 0, 0);
    const Stance stance = collider.stanceAt(entity.feet);
    const bool keepsToFloor = one.rides && entity.feet.z - stance.floor <= std::abs(by.z) + body.step;
    if (keepsToFloor || stance.floor > entity.feet.z) entity.feet.z = stance.floor;
    entity.grounded &= entity.feet.z - stance.floor <= body.step;
    entity.sector = stance.sector;
    const bool isSqueezed = stance.ceiling - stance.floor < std::min(one.headroom, body.height) - kLeeway ||
                            collider.depthAt(entity.feet) > std::max(one.depth, kLeeway) + kLeeway;
    return !isSqueezed || !(Play::isAlive(entity) || entity.isPlayer());
}

/// Returns whether it has got there.
bool shoveTo(Play& play, std::int32_t index, const Transform& before, const Transform& after) {
    const std::vector<Bystander> near = bystandersOf(play, index);
    play.space.placeObject(index, after, /*isHidden=*/false);
    if (std::all_of(near.begin(), near.end(),
                    [&](const Bystander& one) { return makeWay(play, one, before, after); })) {
        for (const Bystander& one : near) {
            if (one.entity->isPlayer() && one.entity->feet != one.feet) crossWalls(play, *one.entity, one.feet);
        }
        return true;
    }
    play.space.placeObject(index, before, /*isHidden=*/false);
    for (const Bystander& one : near) one.entity->feet = one.feet;
    return false;
}

/// Brings its actor on or takes it off, and follows that.
void followActor(Play& play, std::int32_t index, bool isHidden) {
    const LiveObject& own = play.world().objects[index];
    ObjectState& now = play.state.objects[index];
    Entity* entity = entityOf(play, index);
    if (isHidden && entity && entity->pose != Entity::kDies) {
        removeEntity(play, *std::exchange(entity, nullptr));
        now.entity = kNone;
    } else if (!isHidden && now.entity == kNone) {
        // One that has never been on comes in wherever its parent has taken it.
        const Vec at = play.placeOn(now.serial == 0 ? own.parent : index, play.world().spawns[own.spawn].at);
        entity = spawnActor(play, own.spawn, at);
        if (entity) std::tie(now.entity, now.serial) = std::pair(entity->index, entity->serial);
    }
    now.isGone = !entity || entity->pose == Entity::kDies;
    if (!entity) return;
    const Vec turn = entity->shownFacing.turnedBack(play.world().spawns[own.spawn].facing);
    now.transform = {.x = turn, .y = {-turn.y, turn.x}};
    now.transform.shift = entity->feet - now.transform.turn(own.origin);
    now.hasLeapt = entity->hasLeapt;
}

bool isHidden(const Play& play, std::int32_t index) {
    return play.state.objects[index].wasHidden || play.isGone(play.world().objects[index].parent);
}

Transform placed(const Play& play, std::int32_t index, const ObjectState& state) {
    const LiveObject& own = play.world().objects[index];
    const Transform alone = transformOf(own, play.world().waypoints, state);
    return own.parent == kNone ? alone : play.state.objects[own.parent].transform.after(alone);
}

void stepObject(Play& play, std::int32_t index, bool mindsEntities) {
    const LiveObject& own = play.world().objects[index];
    ObjectState& now = play.state.objects[index];
    const Transform before = now.transform;
    const bool wasGone = now.isGone;
    if (own.spawn != kNone) {
        followActor(play, index, isHidden(play, index));
        if (now.transform != before || now.isGone != wasGone) play.space.placeObject(index, now.transform, now.isGone);
        return;
    }
    const bool leaps = (now.shift.tics == 0 && now.shift.now != now.shift.wanted) ||
                       (now.turn.tics == 0 && now.turn.now != now.turn.wanted);
    now.hasLeapt = leaps || (own.parent != kNone && play.state.objects[own.parent].hasLeapt);
    now.isGone = isHidden(play, index);
    if (now.way != 0 && now.waiting == 0 && !now.isGone && !std::exchange(now.isHeard, true))
        playSound(play, own.movement.sound, before.of(own.origin));
    ObjectState next = advanced(own.movement, now);
    next.transform = placed(play, index, next);
    // A platform that crosses a wall may set itself off anew, so the state is taken before anything is carried.
    const ObjectState old = std::exchange(now, next);
    if (next.transform == before && now.isGone == wasGone) return;
    if (!mindsEntities || next.hasLeapt || now.isGone || wasGone)
        return play.space.placeObject(index, next.transform, now.isGone);
    if (shoveTo(play, index, before, next.transform)) return;
    now = old;
    // Like a door, one that would shut on someone opens again.
    if (now.way < 0 && own.movement.then == Movement::kReturns) now.way = 1;
}

/// How far from the entity its reach first enters the object; nothing if it does not.
std::optional<double> reachTo(const Play& play, std::int32_t index, const Entity& who, const Vec& way, double reach) {
    constexpr double kMargin = 8;
    const LiveObject& own = play.world().objects[index];
    const Transform& transform = play.state.objects[index].transform;
    const Vec size = own.high - own.low;
    if ((transform.of(own.low) - who.feet).across() > 2 * (reach + kMargin) + std::sqrt(size.dot(size)))
        return std::nullopt;
    const auto isBetween = [](double low, double value, double high) {
        return value >= low - kMargin && value <= high + kMargin;
    };
    // A fan, since a lever is thin and nobody faces it exactly.
    for (int step = 0; step * kMargin <= reach; ++step) {
        for (int ray = 0; ray < 3 * 7; ++ray) {
            const int fifths = ray / 3;
            const Vec veered = way.turned({1, (ray % 3 - 1) * 0.3});
            const Vec at =
                transform.back(who.feet + veered * (step * kMargin) + Vec{0, 0, play.bodyOf(who).height * fifths / 5});
            if (isBetween(own.low.x, at.x, own.high.x) && isBetween(own.low.y, at.y, own.high.y) &&
                isBetween(own.low.z, at.z, own.high.z))
                return step * kMargin;
        }
    }
    return std::nullopt;
}

}  // namespace

Transform transformOf(const LiveObject& object, std::span<const Waypoint> waypoints, const ObjectState& state) {
    const Movement& movement = object.movement;
    const double share = movement.tics > 0 ? state.along / movement.tics : 0;
    Transform transform = turnAbout({0, 0, 1}, movement.swing * share + state.turn.now)
                              .after(turnAbout(movement.tiltAxis, movement.tilt * share));
    transform.shift = object.pivot - transform.turn(object.pivot) + movement.slide * share + state.shift.now +
                      (placeOnPath(object, waypoints, state.along) - object.origin);
    return transform;
}

Entity* entityOf(Play& play, std::int32_t index) {
    const ObjectState& now = play.state.objects[index];
    Entity* entity = now.entity == kNone ? nullptr : &play.state.entities[now.entity];
    return entity && entity->serial == now.serial && entity->pose != Entity::kGone ? entity : nullptr;
}

void placeObjects(Play& play) {
    for (std::int32_t i = 0; i < std::ssize(play.state.objects); ++i) {
        ObjectState& now = play.state.objects[i];
        if (play.world().objects[i].spawn != kNone) {
            followActor(play, i, isHidden(play, i));
        } else {
            now.isGone = isHidden(play, i);
            now.transform = placed(play, i, now);
        }
        play.space.placeObject(i, now.transform, now.isGone);
    }
}

void stepObjects(Play& play, bool mindsEntities) {
    for (std::int32_t i = 0; i < std::ssize(play.state.objects); ++i) stepObject(play, i, mindsEntities);
    Entity& player = play.player();
    if (!mindsEntities || play.space.movingSolids().empty()) return;
    const std::int32_t carrier = player.grounded ? play.colliderFor(player).stanceAt(player.feet).carrier : kNone;
    // It is stepping on that counts, so a platform does not leave again with one who has just arrived on it.
    const bool hasSteppedOn = std::exchange(play.state.carrier, carrier) != carrier;
    for (std::int32_t at = hasSteppedOn ? carrier : kNone; at != kNone; at = play.world().objects[at].parent) {
        const Movement& movement = play.world().objects[at].movement;
        if (movement.when == Movement::kStoodOn && play.state.objects[at].way == 0)
            perform(play, movement.action, player);
    }
}

bool startObject(Play& play, std::int32_t index, double way, Entity& who) {
    const Movement& movement = play.world().objects[index].movement;
    ObjectState& now = play.state.objects[index];
    const bool isOut = now.way > 0 || (!movement.goesOn() && (now.waiting > 0 || (now.way == 0 && now.along > 0)));
    if (movement.goesOn()) {
        const bool goes = way == 0 ? now.way == 0 : way > 0;
        if (goes == (now.way != 0)) return false;
        way = goes ? 1 : -1;
        now.way = goes ? 1 : 0;
    } else {
        if (way == 0) way = isOut && movement.then != Movement::kStays ? -1 : 1;
        const bool cutsWaitShort = way < 0 && now.waiting > 0;
        if ((way > 0) == isOut && !cutsWaitShort) return false;
        now.way = way;
    }
    now.waiting = 0;
    now.isHeard = false;
    if (const std::int32_t next = way > 0 ? movement.opens : movement.closes; next != kNone)
        perform(play, next, who, /*insists=*/true);
    return true;
}

bool useObjectAhead(Play& play, Entity& who, const Vec& way) {
    if (play.state.objects.empty()) return false;
    double reach = play.bodyOf(who).radius + (who.isPlayer() ? 48 : 8);
    for (const auto& [share, wall] : play.tracer.cross(who.feet, who.feet + way * reach, Wall::kUse)) {
        if (!isShutAt(play.space, play.world().walls[wall], who.feet + way * (reach * share))) continue;
        reach *= share;
        break;
    }
    std::int32_t nearest = kNone;
    for (std::int32_t i = 0; i < std::ssize(play.state.objects); ++i) {
        const LiveObject& own = play.world().objects[i];
        if (own.movement.when != Movement::kUsed || play.isGone(i) || !(who.isPlayer() || own.isDoor)) continue;
        const std::optional<double> distance = reachTo(play, i, who, way, reach);
        if (distance) std::tie(nearest, reach) = std::pair(i, *distance);
    }
    if (nearest == kNone) return false;
    if (!who.isPlayer()) return startObject(play, nearest, 1, who);
    perform(play, play.world().objects[nearest].movement.action, who);
    return true;
}

}  // namespace merlon::sim
