#include "core/topology/wall_index.h"

namespace merlon {

WallIndex::WallIndex(const Level& level) {
    std::vector<BoxTree::Item> items;
    items.reserve(level.walls.size());
    for (const auto& [id, wall] : level.walls) {
        segments_.put(id, level.segment(id));
        items.push_back({segments_[id].box(), id.value});
    }
    tree_ = BoxTree(items);
}

void WallIndex::put(WallId wall, const Segment& segment) {
    const Segment* old = segments_.find(wall);
    if (old && *old == segment) return;
    if (old) tree_.erase({old->box(), wall.value});
    segments_.put(wall, segment);
    tree_.insert({segment.box(), wall.value});
}

void WallIndex::erase(WallId wall) {
    if (const Segment* old = segments_.find(wall)) tree_.erase({old->box(), wall.value});
    segments_.erase(wall);
}

std::vector<WallId> WallIndex::endingAt(Point point) const {
    std::vector<WallId> walls;
    touching({point, point}, [&](WallId wall, const Segment& segment) {
        if (segment.endsAt(point)) walls.push_back(wall);
    });
    std::sort(walls.begin(), walls.end());
    return walls;
}

WallId WallIndex::nearest(Point point, Fixed reach) const {
    std::pair best(toUnits(reach), WallId());
    touching(Box::around(point, reach), [&](WallId wall, const Segment& segment) {
        best = std::min(best, std::pair(distance(point, segment.nearest(point)), wall));
    });
    return best.second;
}

std::optional<Point> WallIndex::nearestEnd(Point point, Fixed reach) const {
    std::optional<std::pair<double, Point>> best;
    touching(Box::around(point, reach), [&](WallId, const Segment& segment) {
        for (const Point end : {segment.from, segment.to}) {
            const std::pair candidate(distance(point, end), end);
            if (candidate.first <= toUnits(reach) && (!best || candidate < *best)) best = candidate;
        }
    });
    return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace merlon
