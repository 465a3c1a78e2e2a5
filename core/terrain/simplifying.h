#pragma once

#include "core/geometry/fill.h"
#include "core/level/terrain.h"

namespace merlon {

/// Adds to a filled outline the fewest samples that greedy Delaunay insertion finds, until no sample inside is further
/// than `error` above or below the triangles. Every edge of the outlines stays as it is.
[[nodiscard]] Fill simplifiedFill(const Terrain& terrain, std::span<const Outline> outlines, double error);

/// Those points of a profile that keep it within `error` of the whole, with both its ends.
[[nodiscard]] std::vector<Point> simplifiedProfile(const Terrain& terrain, const std::vector<Point>& profile,
                                                   double error);

}  // namespace merlon
