#pragma once

#include "core/edit/slabs/slabs.h"

namespace merlon {

/// Fills all that lies under that height and is joined to the point: a basin of terrain, or sectors with low floors.
/// Water that was there already gives way. Fails when the ground at the point is higher.
[[nodiscard]] Result<Laid> fillWithWater(const Topology& before, Point at, double height, const GameFacts& facts);

/// A height for water at the point: somewhat under the lowest rim that it would run over.
[[nodiscard]] double brimAt(const Topology& topology, Point at);

}  // namespace merlon
