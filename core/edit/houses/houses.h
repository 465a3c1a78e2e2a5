#pragma once

#include <optional>
#include <vector>

#include "core/edit/slabs/slabs.h"

// A *house* stands under the sky. Its walls are sectors whose floor has been raised to their top, so they have a
// thickness, and an inside and an outside. Its ceilings, upper floors, lintels and roofs are slabs.

namespace merlon {

constexpr double kWallThickness = 16;

struct House {
    /// Each in id order.
    std::vector<SectorId> sectors;
    std::vector<SectorId> rooms;
    /// The slab that is the ceiling of its highest storey, and the height of that slab's top and of the walls.
    SectorId lid;
    double top = 0;
    /// The slabs that stand on that: roofs and battlements.
    std::vector<SectorId> crown;
};

/// The one that the sector or slab is a part of, or whose eaves it is under.
[[nodiscard]] std::optional<House> houseAt(const Level& level, SectorId sector);

/// Builds one storey on the sectors, which must lie under the sky or be rooms with a roof. Its walls stand just inside
/// their outline.
[[nodiscard]] Result<Outlined> makeHouse(const Topology& before, std::vector<SectorId> sectors);
/// The house that the first sector is a part of. Without one, the sectors become one.
[[nodiscard]] Result<std::pair<Topology, House>> houseFor(const Topology& before, const std::vector<SectorId>& sectors);

struct AddedStorey {
    Topology topology;
    double floor = 0;
    bool hasStair = false;
};

/// Raises the walls and all that is on them, and puts a stair where there is room for one. In rooms under no sky it
/// raises the ceiling instead.
[[nodiscard]] Result<AddedStorey> addStorey(const Topology& before, const std::vector<SectorId>& sectors);

/// A wall along the path, on the storey that has that height in it. It reaches the ceiling, or under the sky is one
/// storey high.
[[nodiscard]] Result<Outlined> drawThickWall(const Topology& before, const std::vector<Point>& path, double thickness,
                                             double height);

/// Raises the sky over the sectors, and all that is under the same sky, until it is well above that height.
[[nodiscard]] Result<Topology> withSkyAbove(const Topology& before, const std::vector<SectorId>& sectors,
                                            double height);

}  // namespace merlon
