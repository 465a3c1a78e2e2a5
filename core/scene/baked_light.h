#pragma once

#include <memory>

#include "core/geometry/ray.h"
#include "core/scene/light_sources.h"

// Baked light as the baker hands it over. docs/lighting.md says how it is made and read.
namespace merlon {

using Float4 = std::array<float, 4>;

/// Where a chart's texels lie in the world. Lattices are aligned to the world and not to their surfaces, so that
/// neighbours in one plane have the same texels along their border, and an edit leaves the others where they are.
struct Lattice {
    /// A tile has this many cells each way, and a texel at each of their corners.
    static constexpr int kTileCells = 16;

    /// Each gives a coordinate from x, y, z and 1: across and down in cells, and then the slice. Where there is but one
    /// slice, the third is below 0 for a point that is under the chart's storey.
    std::array<Float4, 3> rows{};
    float spacing = 1;
    /// It has light from six sides, +x, -x, +y and so on, for whatever is there, rather than for one surface.
    bool isCube = false;

    [[nodiscard]] Eigen::Vector3f of(const Eigen::Vector3f& point) const {
        const auto along = [&](const Float4& row) {
            return row[0] * point.x() + row[1] * point.y() + row[2] * point.z() + row[3];
        };
        return {along(rows[0]), along(rows[1]), along(rows[2])};
    }
    [[nodiscard]] int facings() const { return isCube ? 6 : 1; }
    bool operator==(const Lattice&) const = default;
};

/// Across, down, and the slice.
using TilePlace = std::array<int, 3>;

/// The texels of a tile that are in use, counted from its corner, with both ends.
struct TexelWindow {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] int width() const { return right - left + 1; }
    [[nodiscard]] int height() const { return bottom - top + 1; }
    /// In a list by rows, in which each row has its facings side by side.
    [[nodiscard]] std::size_t indexOf(int x, int y, int facing, int facings) const {
        return (static_cast<std::size_t>(y - top) * facings + facing) * width() + x - left;
    }
    bool operator==(const TexelWindow&) const = default;
};

struct BakedTile {
    /// A channel's 255 stands for this much light.
    static constexpr float kBrightest = 2;

    struct Layer {
        LightStyle style{};
        std::vector<Colour> texels;
        bool operator==(const Layer&) const = default;
    };

    TexelWindow window;
    /// The first has no style, and its alpha is how much of the sector's light gets there.
    std::vector<Layer> layers;
    bool operator==(const BakedTile&) const = default;
};
using BakedTilePtr = std::shared_ptr<const BakedTile>;

struct BakedChart {
    ChartKey key;
    Lattice lattice;
    /// Without any, the chart has gone.
    std::vector<std::pair<TilePlace, BakedTilePtr>> tiles;
    /// It has tiles only here and there, and leaves the rest to the chart before it.
    bool isSparse = false;
};

}  // namespace merlon
