#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/topology/topology.h"

// A slab lies in whole sectors, so giving one a shape means cutting sectors, and taking it away means joining them
// again.

namespace merlon {

/// Closed outlines, each with what it takes in on its right: clockwise around a shape, anticlockwise around a hole.
using Shape = std::vector<std::vector<Point>>;

/// Of the sectors taken together, without the corners at which it goes straight on.
[[nodiscard]] Shape shapeOf(const Topology& topology, const std::vector<SectorId>& sectors);
[[nodiscard]] bool isWithin(const Shape& shape, Point point);
/// The rectangle to the right of the segment, from one distance off it to another.
[[nodiscard]] std::vector<Point> stripBeside(const Segment& edge, double from, double to);

/// A level, and the sectors of it that make up a shape.
struct Outlined {
    Topology topology;
    std::vector<SectorId> sectors;
};

/// Cuts the sectors along the shape. Solid space stays solid.
[[nodiscard]] Result<Outlined> outline(const Topology& before, const Shape& shape);

/// Removes those of the walls that are plain and now part two sectors that are alike in everything, and then the
/// vertices that this leaves in the middle of straight walls.
[[nodiscard]] Result<Topology> withoutNeedlessWalls(const Topology& before, std::vector<WallId> walls);

}  // namespace merlon
