#pragma once

#include <vector>

#include "core/geometry/box_tree.h"
#include "core/level/level.h"

namespace merlon {

/// Where each wall of a level lies. A value with shared storage, like the level itself.
class WallIndex {
public:
    WallIndex() = default;
    explicit WallIndex(const Level& level);

    /// Adds the wall or moves it.
    void put(WallId wall, const Segment& segment);
    void erase(WallId wall);

    [[nodiscard]] const Segment* find(WallId wall) const { return segments_.find(wall); }

    /// Calls `visit(wall, segment)` for each wall whose box touches `box`, and for a few more, in no fixed order.
    template <class Visit>
    void touching(const Box& box, const Visit& visit) const {
        tree_.touching(box, [&](std::uint32_t id) { visit(WallId(id), segments_[WallId(id)]); });
    }

    /// Likewise for the walls that may come within `reach` of the segment.
    template <class Visit>
    void along(const Segment& segment, Fixed reach, const Visit& visit) const {
        tree_.along(segment, reach, [&](std::uint32_t id) { visit(WallId(id), segments_[WallId(id)]); });
    }

    /// The walls with an end at the point, in id order.
    [[nodiscard]] std::vector<WallId> endingAt(Point point) const;
    /// The wall closest to the point, if one is within `reach`; of equals, the lowest id.
    [[nodiscard]] WallId nearest(Point point, Fixed reach) const;
    /// The wall end closest to the point, if one is within `reach`.
    [[nodiscard]] std::optional<Point> nearestEnd(Point point, Fixed reach) const;

private:
    Table<WallId, Segment> segments_;
    BoxTree tree_;
};

}  // namespace merlon
