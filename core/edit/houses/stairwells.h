#pragma once

#include "core/edit/houses/houses.h"

namespace merlon {

/// Builds a stair in the rooms up to the floor at that height from the one under it, along a wall where it blocks no
/// door and no other stair. Where there is no room for one, the level stays as it is.
[[nodiscard]] Result<AddedStorey> withStairUpTo(const Topology& before, const std::vector<SectorId>& rooms,
                                                double floor);

}  // namespace merlon
