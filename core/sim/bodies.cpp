#include "core/sim/bodies.h"

#include <utility>

#include "core/sim/surroundings.h"
#include "core/sim/triggers.h"

namespace merlon::sim {
namespace {

/// Calls `visit(other, radius)` for the living others within reach that are level with the entity, were its feet there.
template <class Visit>
void eachBodyNear(const Play& play, const Entity& entity, const Vec& feet, double reach, const Visit& visit) {
    const double height = play.bodyOf(entity).height;
    play.crowd.near(feet, reach, [&](std::int32_t index) {
        if (index == entity.index) return;
        const Entity& other = play.state.entities[index];
        const Body size = play.bodyOf(other);
        const double above = other.feet.z - feet.z;
        if (Play::isAlive(other) && above < height && -above < size.height) visit(other, size.radius);
    });
}

}  // namespace

void settle(Play& play, Entity& entity, Vec feet) {
    const CollisionWorld& space = play.space;
    const std::int32_t sector = space.sectorAt(feet.x, feet.y);
    feet.z = std::max(feet.z, space.heightAt(sector, kFloor, feet.x, feet.y));
    // From within a slab it comes out on top, and that may be within another.
    for (std::size_t round = 0; round < space.slabsIn(sector).size(); ++round) {
        for (const Slab& slab : space.slabsIn(sector)) {
            if (slab.water == kNone && space.heightAt(slab.body, slab.bottom, feet.x, feet.y) <= feet.z)
                feet.z = std::max(feet.z, space.heightAt(slab.body, slab.top, feet.x, feet.y));
        }
    }
    const Stance stance = play.colliderFor(entity).stanceAt(feet);
    entity.feet = {feet.x, feet.y,
                   std::max(stance.floor, std::min(feet.z, stance.ceiling - play.bodyOf(entity).height))};
    entity.velocity = {};
    entity.sector = sector;
    entity.grounded = entity.feet.z == stance.floor;
    entity.hasLeapt = true;
}

Entity* spawn(Play& play, std::int32_t type, const Vec& feet, const Vec& facing) {
    // A cast whose missiles launch more of their kind would fill the memory.
    constexpr std::size_t kMostBesidesSpawns = 16384;
    State& state = play.state;
    const bool isFull =
        state.vacancies.empty() && state.entities.size() > play.world().spawns.size() + kMostBesidesSpawns;
    if (type == kNone || isFull) return nullptr;
    if (state.vacancies.empty()) {
        state.vacancies.push_back(static_cast<std::int32_t>(state.entities.size()));
        state.entities.emplace_back();
    }
    Entity& entity = state.entities[state.vacancies.back()];
    entity = {.index = state.vacancies.back(),
              .type = type,
              .serial = entity.serial + 1,
              .feet = feet,
              .facing = facing,
              .shownFacing = facing,
              .sector = play.space.sectorAt(feet.x, feet.y),
              .health = play.cast().actors[type].health};
    state.vacancies.pop_back();
    takePose(play, entity, Entity::kStands, play.typeOf(entity).stands);
    return &entity;
}

Entity* spawnActor(Play& play, std::int32_t number, const Vec& at) {
    const Spawn& own = play.world().spawns[number];
    Entity* entity = spawn(play, own.type, at, own.facing);
    if (!entity) return nullptr;
    entity->spawn = number;
    if (!play.typeOf(*entity).is(ActorType::kWeightless)) settle(play, *entity, at);
    // A row of them is not to be in step.
    entity->tics = entity->tics > 0 ? 1 + play.state.roll(entity->tics) : 0;
    entity->rest = 1 + play.state.roll(10);
    entity->since -= entity->tics;
    return entity;
}

void removeEntity(Play& play, Entity& entity) {
    entity.pose = Entity::kGone;
    entity.health = std::min(entity.health, 0);
    if (play.typeOf(entity).health == 0) play.state.vacancies.push_back(entity.index);
}

void takePose(Play& play, Entity& entity, Entity::Pose pose, Run frames) {
    entity.pose = pose;
    entity.since = play.state.tic;
    entity.frames = frames;
    entity.frame = 0;
    entity.isDue = true;
    entity.tics = frames.count > 0 ? play.cast().frames[frames.first].tics : 0;
}

std::vector<std::int32_t> occupantsAt(const Play& play, const Entity& entity, const Vec& feet) {
    const double radius = play.bodyOf(entity).radius;
    std::vector<std::int32_t> found;
    eachBodyNear(play, entity, feet, radius, [&](const Entity& other, double width) {
        if ((other.feet - feet).across() < radius + width) found.push_back(other.index);
    });
    return found;
}

std::vector<Collider::Post> postsRound(const Play& play, const Entity& entity, double reach) {
    constexpr std::size_t kInACrush = 16;
    std::vector<Collider::Post> posts;
    eachBodyNear(play, entity, entity.feet, reach, [&](const Entity& other, double width) {
        posts.reserve(kInACrush);
        posts.push_back({other.feet, width});
    });
    return posts;
}

Attempt tryMove(Play& play, Entity& entity, const Vec& by, bool mayDrop) {
    const Vec from = entity.feet;
    const Vec to{from.x + by.x, from.y + by.y, from.z};
    const double radius = play.bodyOf(entity).radius;
    std::int32_t bumped = kNone;
    eachBodyNear(play, entity, to, radius, [&](const Entity& other, double width) {
        if (Collider::Post{other.feet, width}.blocks(from, to, radius)) bumped = other.index;
    });
    if (bumped != kNone) return {.entity = bumped};
    const Placement placed = play.colliderFor(entity).placeAt(from, to);
    const double floor = placed.stance.floor;
    const double step = play.bodyOf(entity).step;
    if (!placed.fits || (!mayDrop && std::max(floor - placed.lowest, from.z - floor) > step))
        return {.wall = placed.blocker};
    const bool keepsToFloor = entity.grounded && from.z - floor <= step && !play.typeOf(entity).is(ActorType::kFlies);
    entity.feet = {to.x, to.y, keepsToFloor ? floor : std::max(from.z, floor)};
    entity.grounded = entity.feet.z == floor;
    entity.sector = placed.stance.sector;
    play.crowd.follow(entity);
    if (Play::isAlive(entity) && placed.isAtAction) crossWalls(play, entity, from);
    return {.hasMoved = true};
}

Attempt coast(Play& play, Entity& entity) {
    constexpr double kFriction = 29.0 / 32;
    constexpr double kStill = 2;
    constexpr double kLongestMove = 30;
    const ActorType& type = play.typeOf(entity);
    const bool floats = type.is(ActorType::kWeightless) || (type.is(ActorType::kFlies) && Play::isAlive(entity));
    Vec& velocity = entity.velocity;
    Attempt attempt{.hasMoved = true};
    Vec by = Vec{velocity.x, velocity.y} * kSeconds + driftOf(play, entity);
    if (by.across() > kLongestMove) by = by.heading() * kLongestMove;
    if (by != Vec()) {
        attempt = tryMove(play, entity, by, /*mayDrop=*/true);
        double kept = (entity.grounded || floats) && !entity.isCharging ? kFriction : 1;
        if (!attempt.hasMoved || velocity.across() < kStill) kept = 0;
        velocity = {velocity.x * kept, velocity.y * kept, velocity.z};
    }
    if (velocity.z == 0 && (floats || entity.grounded)) return attempt;
    if (!floats) velocity.z -= kGravity * kSeconds;
    const Stance stance = play.colliderFor(entity).stanceAt(entity.feet);
    const double free = entity.feet.z + velocity.z * kSeconds;
    entity.feet.z = std::max(stance.floor, std::min(free, stance.ceiling - type.height));
    entity.grounded = entity.feet.z == stance.floor;
    if (entity.feet.z != free) velocity.z = 0;
    return attempt;
}

bool isShutAt(const CollisionWorld& space, const Wall& wall, const Vec& point) {
    const auto height = [&](std::int32_t sector, Part part) { return space.heightAt(sector, part, point.x, point.y); };
    return wall.front == kNone || wall.back == kNone ||
           std::min(height(wall.front, kCeiling), height(wall.back, kCeiling)) <=
               std::max(height(wall.front, kFloor), height(wall.back, kFloor));
}

}  // namespace merlon::sim
