#pragma once

#include "core/base/result.h"
#include "core/topology/defects.h"

namespace merlon {

/// Mends the defect, changing as little as it can: walls that cross or overlap are split and welded, a gap in an
/// outline gets a wall, and sides that disagree go to the sector that has most of their face. A defect that is no
/// longer there changes nothing.
[[nodiscard]] Result<Topology> repairDefect(const Topology& before, const Defect& defect);

}  // namespace merlon
