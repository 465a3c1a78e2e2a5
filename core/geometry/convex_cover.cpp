#include "core/geometry/convex_cover.h"

#include <algorithm>

#include "core/geometry/fill.h"
#include "core/geometry/predicates.h"

namespace merlon {
namespace {

/// Whether some of the edge is well inside the convex polygon.
bool runsThrough(const Segment& edge, const std::vector<Point>& polygon) {
    constexpr double kMargin = 0.25;
    double first = 0;
    double last = 1;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Segment side{polygon[i], polygon[(i + 1) % polygon.size()]};
        if (side.length() < kMargin) continue;
        const double from = -leftOf(side, edge.from) - kMargin;
        const double to = -leftOf(side, edge.to) - kMargin;
        if (from < 0 && to < 0) return false;
        if (from < 0) first = std::max(first, from / (from - to));
        if (to < 0) last = std::min(last, from / (from - to));
    }
    return first < last;
}

/// The box, cut down by each edge that faces the seed and is still in the way, the nearest first.
std::vector<Point> convexAround(Point seed, std::vector<Segment> edges, const Box& box) {
    std::erase_if(edges, [&](const Segment& edge) { return leftOf(edge, seed) >= 0; });
    std::ranges::stable_sort(edges, {}, [&](const Segment& edge) { return distance(seed, edge.nearest(seed)); });
    std::vector<Point> polygon{box.min, {box.min.x, box.max.y}, box.max, {box.max.x, box.min.y}};
    for (const Segment& edge : edges) {
        if (runsThrough(edge, polygon)) polygon = clippedBy(polygon, [&](Point point) { return -leftOf(edge, point); });
    }
    return polygon;
}

}  // namespace

std::vector<std::vector<Point>> convexCoverOf(const std::vector<std::vector<Point>>& outlines) {
    std::vector<Segment> edges;
    Box box;
    for (const std::vector<Point>& ring : outlines) {
        for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
        for (const Point corner : ring) box.add(corner);
    }
    std::ranges::stable_sort(edges, std::greater(), &Segment::length);

    std::vector<std::vector<Point>> pieces;
    const auto growFrom = [&](Point seed) {
        const auto hasSeed = [&](const std::vector<Point>& piece) { return windingNumber(piece, seed) != 0; };
        if (std::ranges::any_of(pieces, hasSeed)) return;
        if (std::vector<Point> piece = convexAround(seed, edges, box); !piece.empty())
            pieces.push_back(std::move(piece));
    };
    for (const Segment& edge : edges) growFrom(pointToward(edge.middle(), edge.angle() - 90, 1));
    // What touches the middle of no edge.
    const Fill filled = fill(std::vector<Outline>(outlines.begin(), outlines.end()));
    for (std::size_t i = 0; i < filled.corners.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return filled.points[filled.corners[i + which % 3]]; };
        for (std::size_t first = 0; first < 3; ++first) {
            for (const double share : {0.2, 0.67, 0.95})
                growFrom(pointAlong({corner(first), Segment{corner(first + 1), corner(first + 2)}.middle()}, share));
        }
    }
    return pieces;
}

}  // namespace merlon
