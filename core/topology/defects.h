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

/// The parts of `findDefects`: a wall's own, with those between it and walls of lower ids; a face's; and putting them
/// in order with one of a kind at each place.
void addWallDefects(const Topology& topology, WallId id, std::vector<Defect>& defects);
void addFaceDefects(const Face& face, std::vector<Defect>& defects);
void tidyDefects(std::vector<Defect>& defects);

/// Every defect of the level, ordered by kind and place.
[[nodiscard]] std::vector<Defect> findDefects(const Topology& topology);

}  // namespace merlon
