#include "core/editor/snapping.h"

#include "core/base/sorted.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

/// The point of the wall near `point` that lies on a grid line across its longer direction.
Point onGridLine(const Segment& wall, Point point, Fixed grid) {
    const Point along = wall.to - wall.from;
    const auto major = std::abs(along.x) >= std::abs(along.y) ? &Point::x : &Point::y;
    const double share = toUnits(rounded(point.*major, grid) - wall.from.*major) / toUnits(along.*major);
    if (!(share >= 0 && share <= 1)) return point;
    return wall.from + Point{toFixed(toUnits(along.x) * share), toFixed(toUnits(along.y) * share)};
}

}  // namespace

Snap snap(const Topology& topology, const Snapping& snapping, Point point, Fixed reach,
          const std::vector<Point>& moving) {
    const Fixed lattice = topology.level().settings->lattice;
    const Fixed grid = snapping.grid * kUnit;
    std::optional<std::pair<double, Point>> vertex;
    std::optional<std::pair<double, Segment>> wall;
    const auto offer = [&](auto& best, double away, const auto& what) {
        if (away <= toUnits(reach) && (!best || std::pair(away, what) < *best)) best.emplace(away, what);
    };
    topology.walls().touching(Box::around(point, reach), [&](WallId id, const Segment& segment) {
        if (isHidden(topology, id)) return;
        bool still = true;
        for (const Point end : {segment.from, segment.to}) {
            if (containsSorted(moving, end)) {
                still = false;
            } else if (snapping.toVertices) {
                offer(vertex, distance(point, end), end);
            }
        }
        if (still && snapping.toWalls) offer(wall, distance(point, segment.nearest(point)), segment);
    });
    if (vertex) return {vertex->second, Snap::To::Vertex};
    if (wall) {
        const Point foot = wall->second.nearest(point);
        return {rounded(snapping.toGrid ? onGridLine(wall->second, foot, grid) : foot, lattice), Snap::To::Wall};
    }
    if (snapping.toGrid) return {rounded(point, grid), Snap::To::Grid};
    return {rounded(point, lattice), Snap::To::Lattice};
}

int gridFor(const Level& level, const std::vector<ObjectId>& objects, const Snapping& snapping) {
    const auto isProp = [&](ObjectId id) {
        return !level.objects[id].thing && !level.objects[id].component(component::kTile);
    };
    return std::all_of(objects.begin(), objects.end(), isProp) ? snapping.propGrid() : snapping.grid;
}

}  // namespace merlon
