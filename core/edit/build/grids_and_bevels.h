#pragma once

#include <vector>

#include "core/topology/topology.h"

namespace merlon {

/// No grid has more columns or rows than this.
constexpr int kMostCells = 64;

/// Draws the box, and parts it into cells that are each a sector.
[[nodiscard]] Result<Topology> drawGrid(const Topology& before, const Box& box, int columns, int rows);

/// Those of the vertices at which just two walls meet at an angle.
[[nodiscard]] std::vector<VertexId> cornersAmong(const Topology& topology, const std::vector<VertexId>& vertices);

/// Cuts each of those corners off, from that far along its walls: with one piece straight, and with more in an arc. A
/// corner takes at most half of either wall.
[[nodiscard]] Result<Topology> bevelCorners(const Topology& before, const std::vector<VertexId>& vertices, double size,
                                            int pieces);

}  // namespace merlon
