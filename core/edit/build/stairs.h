#pragma once

#include "core/base/result.h"
#include "core/topology/topology.h"

namespace merlon {

/// A flight of steps, straight or along an arc.
struct Stair {
    /// The edge of the first step. The stair leaves it towards its left.
    Segment foot;
    /// Along its middle.
    double length = 0;
    /// Degrees to the left, from foot to head.
    double turn = 0;
    int steps = 8;
    /// From each step to the next. Without one it reaches the floor beyond its head, or where that is no higher or
    /// lower, climbs 8.
    std::optional<double> rise;
    /// With this it is made of slabs, and starts on the storey that has this height in it.
    std::optional<double> storey;

    /// The stair whose middle ends at `head`. It leaves the foot on that side; going the `longWay`, on the other.
    static Stair toward(const Segment& foot, Point head, bool longWay = false);
    /// Turned and lengthened a little, so that its head lies along the wall's line. As it is, when that would take
    /// much.
    [[nodiscard]] Stair endingOn(const Segment& wall) const;
    /// The edges of the steps from foot to head, each directed like the foot.
    [[nodiscard]] std::vector<Segment> edges() const;
};

struct BuiltStair {
    Topology topology;
    /// From the foot upwards.
    std::vector<SectorId> sectors;
    double rise;
};

/// Draws the steps and sets their floors. In solid space the ceiling climbs with them; in a sector it stays, unless
/// that would leave too little headroom.
[[nodiscard]] Result<BuiltStair> buildStair(const Topology& before, const Stair& stair);

}  // namespace merlon
