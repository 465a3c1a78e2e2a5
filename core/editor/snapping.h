#pragma once

#include <vector>

#include "core/topology/topology.h"

namespace merlon {

struct Snapping {
    /// In map units: a power of two.
    int grid = 32;
    bool toGrid = true;
    bool toVertices = true;
    bool toWalls = true;

    [[nodiscard]] int propGrid() const { return std::max(1, grid / 4); }
    [[nodiscard]] static Snapping none() { return {.toGrid = false, .toVertices = false, .toWalls = false}; }

    bool operator==(const Snapping&) const = default;
};

struct Snap {
    enum class To : std::uint8_t { Lattice, Grid, Wall, Vertex };
    Point at;
    To to;
};

/// Where a point snaps: to a vertex within reach, else to a wall within reach (where a grid line crosses it, if one
/// does), else to the grid. Walls that end at one of the sorted `moving` points attract nothing.
[[nodiscard]] Snap snap(const Topology& topology, const Snapping& snapping, Point point, Fixed reach,
                        const std::vector<Point>& moving = {});

/// The grid that these objects go by. Things and tiles keep to that of the walls, and props to a quarter of it.
[[nodiscard]] int gridFor(const Level& level, const std::vector<ObjectId>& objects, const Snapping& snapping);

}  // namespace merlon
