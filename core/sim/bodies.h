#pragma once

#include "core/sim/play.h"

// How entities come, go and take up room.
namespace merlon::sim {

/// Puts it there, at rest: on the floor if that is higher, and on top of any slab that it would be in.
void settle(Play& play, Entity& entity, Vec feet);

/// A new entity of that type, standing. Returns null for a type that is `kNone`, and when there is no room.
Entity* spawn(Play& play, std::int32_t type, const Vec& feet, const Vec& facing = {1, 0});
/// One of the world's spawns, put there.
Entity* spawnActor(Play& play, std::int32_t number, const Vec& at);
void removeEntity(Play& play, Entity& entity);

/// Has it show those frames from the first.
void takePose(Play& play, Entity& entity, Entity::Pose pose, Run frames);

/// The living others that the entity would overlap with its feet there.
[[nodiscard]] std::vector<std::int32_t> occupantsAt(const Play& play, const Entity& entity, const Vec& feet);

/// Those that could be in its way within that reach of it.
[[nodiscard]] std::vector<Collider::Post> postsRound(const Play& play, const Entity& entity, double reach);

/// What came of an actor's try to get somewhere.
struct Attempt {
    bool hasMoved = false;
    /// The wall or the entity in the way.
    std::int32_t wall = kNone;
    std::int32_t entity = kNone;
};
/// Moves an actor straight there, or not at all. Unless it `mayDrop`, it keeps from edges that are deeper than a step.
Attempt tryMove(Play& play, Entity& entity, const Vec& by, bool mayDrop);

/// Lets an actor slide, drift and fall for a tic. Returns what has stopped it, unless nothing has.
Attempt coast(Play& play, Entity& entity);

/// Whether there is no gap at all at that point of the wall.
[[nodiscard]] bool isShutAt(const CollisionWorld& space, const Wall& wall, const Vec& point);

}  // namespace merlon::sim
