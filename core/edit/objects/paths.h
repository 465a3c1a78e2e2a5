#pragma once

#include "core/base/result.h"
#include "core/topology/topology.h"

namespace merlon {

/// Gives the object a path through those points, in place of any that it has. An actor's lies on the floor, and any
/// other's is level. An object that is no actor and has no motion gets one that goes to and fro.
[[nodiscard]] Result<Topology> setPath(const Topology& before, ObjectId id, const std::vector<Point>& points);

}  // namespace merlon
