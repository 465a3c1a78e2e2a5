#pragma once

#include "core/geometry/pose.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

/// The height of the sector's floor or ceiling at the point, terrain included.
[[nodiscard]] double heightOf(const Topology& topology, SectorId sector, FlatKind kind, Point point);

/// The height of the floor at the point; 0 in solid space.
[[nodiscard]] double groundUnder(const Topology& topology, Point point);

/// What the height of an object without a parent is counted from: the floor, or the top of its storey. Off the edge of
/// that it is the next floor that is as high or lower.
[[nodiscard]] double groundUnder(const Topology& topology, const Object& object);
/// Sets the storey and the height of an object without a parent, so that it is at that height in the world.
void standAt(const Topology& topology, Object& object, double height);

/// The floor, or the top of a slab, whose movement takes the object along. Nothing in solid space.
[[nodiscard]] std::optional<Item> floorCarrying(const Topology& topology, ObjectId id);

/// Where the object is in the world, as if it stood on the floor even when its type hangs from the ceiling.
[[nodiscard]] Pose poseOf(const Topology& topology, ObjectId id);

}  // namespace merlon
