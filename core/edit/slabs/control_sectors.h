#pragma once

#include "core/level/level.h"
#include "core/level/loss.h"

namespace merlon {

/// The level with ZDoom's control sectors in place of its slabs, one for all that are equal, in rows beside the map and
/// hidden on the automap. It must have Hexen's actions and no object with a parent.
[[nodiscard]] Level withControlSectors(const Level& level, Losses& losses);
/// For a game without 3D floors.
[[nodiscard]] Level withoutSlabs(const Level& level, Losses& losses);

/// The reverse of `withControlSectors`. Control sectors that it did not make stay as they are.
[[nodiscard]] Level withSlabsRestored(const Level& level);

}  // namespace merlon
