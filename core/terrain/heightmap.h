#pragma once

#include <optional>
#include <vector>

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/level/terrain.h"

namespace merlon {

/// Heights as a file has them, on their way to being a terrain.
struct Heightmap {
    int columns = 0;
    int rows = 0;
    /// Row by row from the north. A void is not a number.
    std::vector<float> samples;

    [[nodiscard]] float at(int column, int row) const {
        return samples[static_cast<std::size_t>(row) * columns + column];
    }
    float& at(int column, int row) { return samples[static_cast<std::size_t>(row) * columns + column]; }
};

/// Fills the voids smoothly from what is around them, within its range. Returns how many there were; fails when there
/// is nothing else.
[[nodiscard]] Result<std::size_t> fillVoids(Heightmap& map);

/// Made-up country from 0 to about `height`, with a hill to every 64 samples or so. The seed chooses which.
[[nodiscard]] Heightmap rollingHeightmap(int columns, int rows, double height, int seed);

// The rest want a map without voids.

[[nodiscard]] std::pair<float, float> rangeOf(const Heightmap& map);

/// With that many samples along its longer side, and its corners where they were. Shrinking takes means.
[[nodiscard]] Heightmap resampled(const Heightmap& map, int longerSide);

/// The same ground in square cells, for a map whose cells are `aspect` times as wide as they are deep. No detail is
/// lost, unless a side would pass the limit.
[[nodiscard]] Heightmap withSquareCells(Heightmap map, double aspect);

/// Whether it has whole numbers from 0 to 255 alone, which leave terraces on gentle slopes.
[[nodiscard]] bool isTerraced(const Heightmap& map);
/// Smooths it without moving any sample by more than a half, so steps of 1 become slopes and cliffs stay.
void smoothTerraces(Heightmap& map, const Progress& progress = {});

/// The factor on its samples that makes most of it gentle enough to walk on, with cells of that size.
[[nodiscard]] double walkableScale(const Heightmap& map, double cell);

/// Where a heightmap goes, as in `Terrain`.
struct Siting {
    Point origin;
    double cell = 32;
    double scale = 1;
    double offset = 0;
};

/// A terrain of these very samples, with grass, then earth and rock where it is steep, and snow on high ground.
[[nodiscard]] Result<Terrain> terrainFrom(const Heightmap& map, const Siting& siting);
/// Refuses a terrain that leaves the range of coordinates or heights, or whose cell or scale is too small.
Status checkTerrain(const Terrain& terrain);

}  // namespace merlon
