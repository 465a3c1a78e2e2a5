#pragma once

#include "core/geometry/pose.h"
#include "core/topology/topology.h"

namespace merlon {

/// The height of the sector's floor or ceiling at the point, terrain included.
[[nodiscard]] double heightOf(const Topology& topology, SectorId sector, FlatKind kind, Point point);

/// The height of the floor at the point; 0 in solid space.
[[nodiscard]] double groundUnder(const Topology& topology, Point point);

/// Where the object is in the world, as if it stood on the floor even when its type hangs from the ceiling.
[[nodiscard]] Pose poseOf(const Topology& topology, ObjectId id);

}  // namespace merlon
