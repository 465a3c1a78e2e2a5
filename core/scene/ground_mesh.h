#pragma once

#include "core/terrain/sampling.h"
#include "core/topology/topology.h"

namespace merlon {

struct GroundVertex {
    Float3 position;
    Float3 normal;
    std::array<float, kGroundLayers> shares;
    bool operator==(const GroundVertex&) const = default;
};

/// Terrain within one sector. Its triangles are anticlockwise from above.
struct GroundMesh {
    SectorId sector;
    std::vector<GroundVertex> vertices;
    std::vector<std::uint32_t> indices;
    bool operator==(const GroundMesh&) const = default;
};

/// A square of a terrain at one level of detail. Those of a level tile the plan, from the terrain's origin.
struct GroundBlock {
    /// Along each side.
    static constexpr int kCells = 32;

    TerrainId terrain;
    /// It uses every 2^level-th sample.
    int level = 0;
    int column = 0;
    int row = 0;
    /// Whether its west, south, east and north neighbours are of the next finer level. It has their corners on those
    /// sides.
    std::array<bool, 4> finer{};

    [[nodiscard]] Window window() const {
        const int side = kCells << level;
        return {column * side, row * side, (column + 1) * side, (row + 1) * side};
    }
    auto operator<=>(const GroundBlock&) const = default;
};

/// The block, cut along the outlines of its terrain's sectors. At any level it has every corner that the walls have.
[[nodiscard]] std::vector<GroundMesh> groundMeshes(const Topology& topology, const GroundBlock& block);

/// One area of a terrain's sector, whole, in few triangles that stay within `error` of every sample.
[[nodiscard]] GroundMesh simplifiedGround(const Topology& topology, const Area& area, double error);

/// Around each terrain's sectors.
[[nodiscard]] std::map<TerrainId, Box> groundBoxes(const Topology& topology);

/// Boxes around where a terrain that both levels have lies or looks differently.
[[nodiscard]] std::vector<Box> groundDifferences(const Topology& before, const Topology& after);

}  // namespace merlon
