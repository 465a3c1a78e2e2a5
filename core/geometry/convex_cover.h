#pragma once

#include <vector>

#include "core/geometry/point.h"
#include "core/geometry/shapes.h"

namespace merlon {

/// The part of a convex polygon at which `measure`, which must be linear, is not negative.
template <class Measure>
[[nodiscard]] std::vector<Point> clippedBy(const std::vector<Point>& polygon, const Measure& measure) {
    constexpr double kHair = 1e-3;
    std::vector<Point> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Segment edge{polygon[i], polygon[(i + 1) % polygon.size()]};
        const double from = measure(edge.from);
        const double to = measure(edge.to);
        if (from >= -kHair) kept.push_back(edge.from);
        if ((from > kHair && to < -kHair) || (from < -kHair && to > kHair))
            kept.push_back(pointAlong(edge, from / (from - to)));
    }
    return kept.size() < 3 ? std::vector<Point>() : kept;
}

/// Convex polygons, clockwise, that together cover what the outlines have on their right. Each reaches as far as it
/// can, so they overlap: an L gives two rectangles that share its corner.
[[nodiscard]] std::vector<std::vector<Point>> convexCoverOf(const std::vector<std::vector<Point>>& outlines);

}  // namespace merlon
