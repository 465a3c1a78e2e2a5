#pragma once

#include <vector>

#include "core/topology/topology.h"

namespace merlon {

/// A place where the walls are not a clean subdivision of the plan into sectors and solids.
struct Defect {
    enum class Kind : std::uint8_t {
        ZeroLengthWall,
        CrossingWalls,
        VertexOnWall,
        OverlappingWalls,
        OverlappingVertices,
        NoFrontSide,
        OpenOutline,
        SidesDisagree,
    };
    Kind kind;
    Point at;
    WallId wall;
    auto operator<=>(const Defect&) const = default;
};

/// Every defect of the level, ordered by kind and place.
[[nodiscard]] std::vector<Defect> findDefects(const Topology& topology);

}  // namespace merlon
