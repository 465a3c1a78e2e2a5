#pragma once

#include "core/base/result.h"
#include "core/game/game_config.h"
#include "core/topology/poses.h"

namespace merlon {

// Edits to objects. Whatever moves, turns or scales an object does the same to its descendants. They fail when an
// object would leave the range of coordinates, heights or scales.

/// The change must leave the object's parent as it is.
[[nodiscard]] Result<Topology> changeObjects(const Topology& before, const std::vector<ObjectId>& objects,
                                             const std::function<void(Object&)>& change);

using Poses = std::vector<std::pair<ObjectId, Pose>>;
/// Puts the objects there in the world. A Doom thing's angle is rounded to whole degrees.
[[nodiscard]] Result<Topology> poseObjects(const Topology& before, const Poses& poses);

/// Adds the object, which has no parent, with its origin at that point of the world. It has the highest id.
[[nodiscard]] Result<Topology> placeObjectAt(const Topology& before, Object object, const Vector3& position);

/// Hangs the objects on the parent, or on nothing, and leaves them where they are in the world.
[[nodiscard]] Result<Topology> setParent(const Topology& before, const std::vector<ObjectId>& children,
                                         ObjectId parent);

/// Turns each object to face the point, in whole degrees. Engines older than ZDoom know eight directions for a thing.
[[nodiscard]] Result<Topology> pointObjectsAt(const Topology& before, const std::vector<ObjectId>& objects, Point point,
                                              const GameConfig& game);

/// Those of the objects that have no ancestor among them, in their order.
[[nodiscard]] std::vector<ObjectId> topmostOf(const Level& level, const std::vector<ObjectId>& objects);

/// The level as a Doom map can hold it: only its things, each with its height above the floor.
[[nodiscard]] Level withThingsOnly(const Level& level);

}  // namespace merlon
