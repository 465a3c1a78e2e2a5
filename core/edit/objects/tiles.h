#pragma once

#include "core/base/result.h"
#include "core/geometry/ray.h"
#include "core/topology/topology.h"

namespace merlon {

// A tile is an object with the component `tile`. It is ground, or else it stands on ground, and each place of the
// tiles' grid holds one of each.

/// Puts a copy of the piece at each place of the world, in place of any tile of its kind that is there.
[[nodiscard]] Result<Topology> paintTiles(const Topology& before, Object piece, bool ground,
                                          const std::vector<Vector3>& places);

/// Removes the tiles of that kind that are at the height of a place and at most `reach` from it either way.
[[nodiscard]] Topology eraseTiles(const Topology& before, bool ground, const std::vector<Vector3>& places,
                                  double reach);

}  // namespace merlon
