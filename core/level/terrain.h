#pragma once

#include <array>

#include "core/level/grid.h"
#include "core/level/records.h"

namespace merlon {

/// One of a terrain's textures, and where it lies by rule. A later layer covers an earlier one, and the first lies
/// everywhere. Heights are in map units, slopes in degrees.
struct GroundLayer {
    /// Empty for a layer that is not in use.
    Name texture;
    double lowest = -kHeightRange;
    double highest = kHeightRange;
    double flattest = 0;
    double steepest = 90;
    bool operator==(const GroundLayer&) const = default;
};

constexpr std::size_t kGroundLayers = 4;
/// How much of each layer has been brushed on, in 255ths. The rules share out what is left.
using Paint = std::array<std::uint8_t, kGroundLayers>;

/// A field of heights. Its surface is two triangles to a cell, parted from south-west to north-east, and it goes on
/// level past its edges. It shows wherever a sector names it.
struct Terrain {
    static constexpr int kLargestSide = 8193;
    static constexpr double kSmallestCell = 1.0 / 16;

    /// Of the south-west sample.
    Point origin;
    Fixed cell = 32 * kUnit;
    /// A height is its sample times `scale`, which is not 0, plus `offset`.
    double scale = 1;
    double offset = 0;
    /// At least two each way.
    Grid<float> samples;
    /// As large as `samples`.
    Grid<Paint> paint;
    std::array<GroundLayer, kGroundLayers> layers;

    [[nodiscard]] double height(int column, int row) const { return samples.at(column, row) * scale + offset; }
    [[nodiscard]] Point pointOf(int column, int row) const { return origin + Point{column * cell, row * cell}; }
    [[nodiscard]] Box boxOf(const Window& window) const {
        return {pointOf(window.west, window.south), pointOf(window.east, window.north)};
    }
    [[nodiscard]] Box box() const { return boxOf(samples.whole()); }
    bool operator==(const Terrain&) const = default;
};

}  // namespace merlon
