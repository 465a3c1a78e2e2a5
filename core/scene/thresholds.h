#pragma once

#include "core/scene/meshing.h"

namespace merlon {

// Where ground tiles lie flush against the back of a solid wall, a tiled room touches the sector. That stretch of the
// wall is a *threshold*: it is neither drawn nor in the way, just as two solid walls that meet back to back are an
// opening. Thresholds are not stored, so they follow both the tiles and the walls.

/// No tile makes a threshold further than this from its own place.
constexpr Fixed kTileReach = 512 * kUnit;

/// The stretches of the wall that are not thresholds, in its direction; nothing when it has no threshold.
[[nodiscard]] std::optional<std::vector<Segment>> standingParts(const MeshSource& source, WallId wall);

}  // namespace merlon
