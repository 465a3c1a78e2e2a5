#pragma once

#include <vector>

#include "core/geometry/point.h"

namespace merlon {

// Outlines and curves. Their points are not rounded to any lattice.

/// No curve is made of more pieces than this.
constexpr int kMostPieces = 512;

/// The point that far from `from`, in degrees anticlockwise from east.
[[nodiscard]] Point pointToward(Point from, double degrees, double length);

/// How far the point is to the left of the segment's line, in map units.
[[nodiscard]] double leftOf(const Segment& segment, Point point);

/// The point at that share of the way along the segment.
[[nodiscard]] Point pointAlong(const Segment& segment, double share);

/// A polygon that touches all four sides of the box, with a flat side at the south.
[[nodiscard]] std::vector<Point> ellipseIn(const Box& box, int sides);

/// The points between the pieces of an arc over the chord that turns through `degrees`, and bulges to the left when
/// they are positive. They must be less than 360 either way.
[[nodiscard]] std::vector<Point> arcOver(const Segment& chord, double degrees, int pieces);

/// The closed outline with every edge moved that far to its right. Edges that shrink to nothing drop out, and sharp
/// corners are cut off. Empty when nothing is left.
[[nodiscard]] std::vector<Point> offsetOutline(const std::vector<Point>& outline, double by);

}  // namespace merlon
