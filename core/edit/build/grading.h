#pragma once

#include "core/base/result.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// Heights and light that change gradually: from sector to sector, or across one as a slope.

enum class Graded : std::uint8_t { Floor, Ceiling, Light };

/// Spreads the values evenly between those of the first and the last sector. Sectors that form a row are taken from
/// one end to the other, and any others in the order given.
[[nodiscard]] Result<Topology> gradeSectors(const Topology& before, const std::vector<SectorId>& sectors, Graded what);

// Each takes floors and ceilings as items, and fails for one whose slope comes from a line or from vertex heights.

/// Lays them in the plane. A level plane takes their slopes away.
[[nodiscard]] Result<Topology> slopeFlats(const Topology& before, const std::vector<Item>& flats, const Plane& plane);
/// Takes their slopes away.
[[nodiscard]] Result<Topology> levelFlats(const Topology& before, const std::vector<Item>& flats);
/// Lays the floors in one plane from their lowest neighbour to their highest, and likewise the ceilings. Between
/// neighbours of one height, they rise from the longest opening to their own height.
[[nodiscard]] Result<Topology> rampFlats(const Topology& before, const std::vector<Item>& flats);
/// Lifts the flat by that much along an edge of its outline, which has the sector on its right, and not at all at its
/// corner farthest from that edge.
[[nodiscard]] Result<Topology> tiltFlat(const Topology& before, const Item& flat, const Segment& edge, double by);

}  // namespace merlon
