#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/topology/queries.h"

namespace merlon {

/// Makes the sectors solid. Their openings become solid walls, and their solid walls go.
[[nodiscard]] Topology deleteSectors(const Topology& before, const std::vector<SectorId>& sectors);

/// Removes the walls. Of the faces that merge, the largest decides what they become. So a pillar that loses a wall
/// joins its room, and a room that loses an outer wall is gone.
[[nodiscard]] Result<Topology> deleteWalls(const Topology& before, const std::vector<WallId>& walls);

/// Two walls that meet at a deleted vertex become one; where more meet, they are deleted.
[[nodiscard]] Result<Topology> deleteVertices(const Topology& before, const std::vector<VertexId>& vertices);

/// Deletes the objects, slabs, sectors, walls and vertices of a selection, in that order. A sector on open ground gives
/// its place back to that.
[[nodiscard]] Result<Topology> deleteSelection(const Topology& before, const Selection& selection);

}  // namespace merlon
