#pragma once

#include <vector>

#include "core/level/level.h"

namespace merlon {

/// The records that were added, removed or changed between two levels, each list in id order.
struct Changes {
    std::vector<VertexId> vertices;
    std::vector<WallId> walls;
    std::vector<SideId> sides;
    std::vector<SectorId> sectors;
    std::vector<ObjectId> objects;
    /// The settings or the origin.
    bool header = false;
    std::vector<TerrainId> terrains;
    std::vector<InstanceId> instances;

    /// Skips whatever storage the levels share, so the cost follows the size of the edit.
    [[nodiscard]] static Changes between(const Level& before, const Level& after);
    /// Whether more than so many records differ. The cost follows that number.
    [[nodiscard]] static bool exceed(const Level& before, const Level& after, std::size_t most);
    [[nodiscard]] bool empty() const;
};

}  // namespace merlon
