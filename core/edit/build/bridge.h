#pragma once

#include <optional>
#include <vector>

#include "core/topology/topology.h"

namespace merlon {

struct BuiltBridge {
    Topology topology;
    /// From the first run to the second.
    std::vector<SectorId> sectors;
    int pieces = 0;
};

/// Joins two runs of walls with a passage that leaves each at a right angle, and bends as it must. Its pieces are
/// sectors whose heights and light go evenly from one end's to the other's. Without a number there are enough of them
/// for the bend, and for steps that can be climbed.
[[nodiscard]] Result<BuiltBridge> bridgeWalls(const Topology& before, const std::vector<WallId>& walls,
                                              std::optional<int> pieces);

}  // namespace merlon
