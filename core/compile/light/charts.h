#pragma once

#include "core/compile/light/polygon.h"
#include "core/compile/light/sheets.h"

namespace merlon::bake {

/// What is baked at a time: a square of one chart.
struct Tile {
    struct Facet {
        const Sheet* sheet;
        std::uint32_t triangle;
    };

    const Chart* chart = nullptr;
    TilePlace place{};
    TexelWindow window;
    /// The triangles in it and round it, in an order that depends on nothing else. None for a model.
    std::vector<Facet> facets;
    /// Round every point that its rays can start from.
    Bounds bounds;

    /// Each is null until it has first been made, and is kept until it has been made again.
    BakedTilePtr direct;
    BakedTilePtr gathered;
    BakedTilePtr finished;
};

struct Chart {
    ChartKey key;
    Lattice lattice;
    bool isSparse = false;
    /// Null unless it is a model's.
    const Body* body = nullptr;
    std::map<TilePlace, Tile> tiles;

    /// Light that has bounced changes slowly, and on a surface is found only for every second texel each way.
    [[nodiscard]] int gatherStep() const { return lattice.isCube ? 1 : 2; }
};

/// The chart of sheets that share that key, with its tiles laid out and not baked. A vast one is coarser, and may be
/// followed by a sparse one with fine tiles round the first of the `features`, which are only then asked for.
[[nodiscard]] std::vector<Chart> chartsOf(const ChartKey& key, std::span<const Sheet* const> sheets, float texel,
                                          const std::function<const std::vector<Bounds>&()>& features);
/// `thrift` is 1, or more in a level that has too much to light.
[[nodiscard]] Chart chartOf(const Body& body, float texel, int thrift);

/// About how many texels of that size the sheets take.
[[nodiscard]] std::int64_t texelsOf(std::span<const Sheet* const> sheets, float texel);

/// On a lattice whose cells are `step` times as large.
[[nodiscard]] Triangle flattened(const Tile::Facet& facet, const Lattice& lattice, float step = 1);

}  // namespace merlon::bake
