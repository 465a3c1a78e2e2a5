#pragma once

#include <span>
#include <vector>

#include "core/geometry/point.h"

// Exact answers about points in the plan. No function here has a tolerance.
namespace merlon {

[[nodiscard]] inline Wide cross(Point u, Point v) { return Wide{u.x} * v.y - Wide{u.y} * v.x; }
[[nodiscard]] inline Wide dot(Point u, Point v) { return Wide{u.x} * v.x + Wide{u.y} * v.y; }

/// +1 when `c` is left of the line from `a` to `b`, -1 when it is right of it, 0 when on it.
[[nodiscard]] inline int turn(Point a, Point b, Point c) {
    const Wide area = cross(b - a, c - a);
    return (area > 0) - (area < 0);
}

/// Whether `d` is strictly inside the circle through the anticlockwise triangle `a`, `b`, `c`.
[[nodiscard]] bool inCircle(Point a, Point b, Point c, Point d);

/// Likewise, but quicker, and false when `d` is too near to the circle to tell in floating point.
[[nodiscard]] bool clearlyInCircle(Point a, Point b, Point c, Point d);

/// Orders non-zero directions anticlockwise from east.
[[nodiscard]] inline bool angleLess(Point u, Point v) {
    const auto southern = [](Point p) { return p.y < 0 || (p.y == 0 && p.x < 0); };
    return southern(u) != southern(v) ? southern(v) : cross(u, v) > 0;
}

/// Whether the point lies on the segment, strictly between its ends.
[[nodiscard]] inline bool liesWithin(Point point, const Segment& s) {
    return s.box().contains(point) && !s.endsAt(point) && turn(s.from, s.to, point) == 0;
}

/// Whether the segments meet in a single point that is an end of neither.
[[nodiscard]] inline bool crosses(const Segment& a, const Segment& b) {
    return turn(a.from, a.to, b.from) * turn(a.from, a.to, b.to) < 0 &&
           turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) < 0;
}

/// The lattice point nearest to where two crossing segments meet. Their order and direction do not matter.
[[nodiscard]] Point crossingPoint(const Segment& a, const Segment& b, Fixed lattice = 1);

/// Appends the points at which `other` crosses the segment or ends within it.
void addCuts(const Segment& segment, const Segment& other, std::vector<Point>& cuts);

/// Orders points that lie on or near the segment from its start to its end, without repeats or its own ends.
void sortAlong(const Segment& segment, std::vector<Point>& points);

/// Whether the segment enters the lattice cell of `centre`: the half-open square that rounds to it.
[[nodiscard]] bool passesCell(const Segment& segment, Point centre, Fixed lattice);

/// What one edge of a closed outline adds to its clockwise winding number around a spot just west of `point`
/// (and less far north of it). The nudge gives every point of the plan, even one on a wall, to exactly one face.
[[nodiscard]] inline int windingStep(Point from, Point to, Point point) {
    if ((from.y > point.y) == (to.y > point.y)) return 0;
    const int side = turn(from, to, point);
    return to.y > from.y ? side < 0 : -(side > 0);
}

/// The clockwise winding number of a closed outline, as `windingStep` counts it.
[[nodiscard]] int windingNumber(std::span<const Point> outline, Point point);

/// Twice the area of a closed outline; positive when it runs clockwise.
[[nodiscard]] Wide doubleArea(std::span<const Point> outline);

/// A doubled area in square map units.
[[nodiscard]] inline double squareUnits(Wide doubled) { return static_cast<double>(doubled) / (2.0 * kUnit * kUnit); }

}  // namespace merlon
