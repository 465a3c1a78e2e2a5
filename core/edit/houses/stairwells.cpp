#include "core/edit/houses/stairwells.h"

#include <algorithm>
#include <cmath>

#include "core/base/sorted.h"
#include "core/edit/build/stairs.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

constexpr double kStairWidth = 64;
/// Before the first step and after the last.
constexpr double kLanding = 40;

struct Site {
    const Topology& topology;
    const std::vector<SectorId>& rooms;
    double upperFloor;

    /// The floor of the storey below, if there is nothing but air from it up to the upper floor's slab.
    [[nodiscard]] std::optional<double> clearFloorAt(Point point) const {
        if (!containsSorted(rooms, topology.sectorAt(point))) return std::nullopt;
        const std::optional<Span> span = spanUnder(topology, point, upperFloor - kSlabThickness - 1);
        return span && span->ceiling == upperFloor - kSlabThickness ? std::optional(span->floor) : std::nullopt;
    }

    [[nodiscard]] bool isDoorway(Point point, double floor) const {
        const std::optional<Span> span = spanUnder(topology, point, floor + 1);
        return span && std::abs(span->floor - floor) < kSlabThickness && span->ceiling > floor;
    }

    [[nodiscard]] std::optional<Stair> stairAlong(const Segment& wall, double off, double tread) const {
        const auto at = [&](double along, double inwards) {
            return pointToward(pointToward(wall.middle(), wall.angle(), along), wall.angle() - 90, off + inwards);
        };
        const std::optional<double> base = clearFloorAt(at(0, kStairWidth / 2));
        if (!base) return std::nullopt;
        const int steps = static_cast<int>(std::ceil((upperFloor - *base) / 18));
        const double half = steps * tread / 2;
        constexpr double kProbe = 8;
        for (int i = 0; i * kProbe < 2 * (half + kLanding); ++i) {
            const double along = (i + 0.5) * kProbe - half - kLanding;
            for (const double inwards : {1.0, kStairWidth / 2, kStairWidth - 1}) {
                if (clearFloorAt(at(along, inwards)) != base) return std::nullopt;
            }
            if (off == 0 && std::abs(along) < half && isDoorway(at(along, -2), *base)) return std::nullopt;
        }
        const std::vector<ObjectId> near = topology.objectsIn(Box::of(at(-half, 0), at(half, kStairWidth)));
        if (std::ranges::any_of(near,
                                [&](ObjectId id) { return topology.level().objects[id].thingType() == kPlayerStart; }))
            return std::nullopt;
        return Stair{.foot = {at(-half, 0), at(-half, kStairWidth)},
                     .length = 2 * half,
                     .steps = steps,
                     .rise = (upperFloor - *base) / steps,
                     .storey = *base};
    }
};

}  // namespace

Result<AddedStorey> withStairUpTo(const Topology& before, const std::vector<SectorId>& rooms, double floor) {
    std::vector<Segment> walls;
    for (const std::vector<Point>& ring : shapeOf(before, rooms)) {
        for (std::size_t i = 0; i < ring.size(); ++i) walls.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
    std::ranges::stable_sort(walls, std::greater(), &Segment::length);
    const Site site{before, rooms, floor};
    // The roomiest first. Off the wall is for a round room, whose walls are short.
    for (const double off : {0, 16, 32, 48, 64}) {
        for (const double tread : {24, 20, 16}) {
            for (const Segment& wall : walls) {
                const std::optional<Stair> stair = site.stairAlong(wall, off, tread);
                if (!stair) continue;
                const Result<BuiltStair> built = buildStair(before, *stair);
                if (!built) return built.error();
                return AddedStorey{built->topology, floor, /*hasStair=*/true};
            }
        }
    }
    return AddedStorey{before, floor, /*hasStair=*/false};
}

}  // namespace merlon
