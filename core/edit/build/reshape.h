#pragma once

#include "core/base/result.h"
#include "core/topology/topology.h"

namespace merlon {

// Edits that divide, bend and turn round the walls and sectors that are there.

/// Gives each wall a vertex at its lattice point nearest to the one given. At either end of it, nothing happens.
[[nodiscard]] Result<Topology> splitWalls(const Topology& before, const std::vector<std::pair<WallId, Point>>& cuts);

/// Bends each wall into an arc of that many pieces, which turns through `degrees` (less than 360). When they are
/// positive it bulges away from the side given. Textures run on along the arc.
[[nodiscard]] Result<Topology> curveWalls(const Topology& before, const std::vector<WallSide>& sides, double degrees,
                                          int pieces);

/// Swaps the front and back of each opening, which leaves it looking the same. A solid wall always faces its sector.
[[nodiscard]] Topology flipWalls(const Topology& before, const std::vector<WallId>& walls);

/// Draws an outline that far inside the sectors taken together, or outside them when `by` is negative.
[[nodiscard]] Result<Topology> insetSectors(const Topology& before, const std::vector<SectorId>& sectors, double by);

/// Joins the sectors, with the first one's properties, and removes the walls that lay between them.
[[nodiscard]] Result<Topology> mergeSectors(const Topology& before, const std::vector<SectorId>& sectors);

/// Makes each face a sector of its own, where its sector has others. Face ids stay as they are.
[[nodiscard]] Topology separateFaces(const Topology& before, const std::vector<FaceId>& faces);

/// Makes a solid a sector like the one around it. Fails for the outside, and for what is a sector already.
[[nodiscard]] Result<Topology> openSolid(const Topology& before, FaceId solid);

}  // namespace merlon
