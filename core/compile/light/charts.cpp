#include "core/compile/light/charts.h"

#include <set>

#include "core/compile/light/plan_index.h"

namespace merlon::bake {
namespace {

constexpr int kTileCells = Lattice::kTileCells;
/// Across a surface's chart, and across that of its probes.
constexpr float kMostCells = 512;
constexpr float kMostProbes = 128;

using TileSet = std::set<std::pair<int, int>>;

Lattice latticeOf(const ChartKey& key, const Sheet& sheet, float spacing) {
    const auto [x, y, z] = sheet.look.normal;
    Lattice lattice{{{{1 / spacing, 0, 0, 0}, {0, 1 / spacing, 0, 0}}}, spacing, key.kind == ChartKey::Kind::Probes};
    if (key.kind == ChartKey::Kind::Wall) lattice.rows = {{{-y / spacing, x / spacing, 0, 0}, {0, 0, 1 / spacing, 0}}};
    // Feet may sink this far into their storey's floor.
    constexpr float kSinking = 8;
    if (key.rank > 1)
        lattice.rows[2] = {x / z, y / z, 1, kSinking - vecOf(sheet.look.normal).dot(sheet.corner(0, 0)) / z};
    return lattice;
}

/// Its texels lie up to one of the gathering's cells beyond its triangles, and look as far again.
int marginOf(const Chart& chart) { return 2 * chart.gatherStep(); }

void addPiece(Tile& tile, const Chart& chart, const Tile::Facet& facet, const Triangle& tiles, const Piece& piece) {
    const Eigen::Array2f corner = Eigen::Array2i(tile.place[0], tile.place[1]).cast<float>();
    const Eigen::Array2i low =
        ((piece.box.min().array() - corner) * kTileCells).floor().cast<int>().max(0).min(kTileCells - 1);
    const Eigen::Array2i high =
        ((piece.box.max().array() - corner) * kTileCells).ceil().cast<int>().max(low + 1).min(kTileCells);
    const TexelWindow had = tile.bounds.empty() ? TexelWindow{kTileCells, kTileCells, 0, 0} : tile.window;
    tile.window = {std::min(had.left, low.x()), std::min(had.top, low.y()), std::max(had.right, high.x()),
                   std::max(had.bottom, high.y())};

    const Sheet::Look& look = facet.sheet->look;
    Bounds whole;
    Bounds own;
    for (std::size_t i = 0; i < 3; ++i) whole.add(floatsOf(facet.sheet->corner(facet.triangle, i).cast<double>()));
    for (int i = 0; i < 4; ++i) {
        const Vec point = tiles.pointAt(piece.box.corner(static_cast<Eigen::AlignedBox2f::CornerType>(i)));
        own.add(floatsOf(point.cwiseMax(vecOf(whole.low)).cwiseMin(vecOf(whole.high)).cast<double>()));
    }
    const float margin = static_cast<float>(marginOf(chart)) * chart.lattice.spacing + 1;
    own = grown(own, margin);
    float rise = chart.key.kind == ChartKey::Kind::Wall
                     ? 0
                     : margin * (std::abs(look.normal[0]) + std::abs(look.normal[1])) / std::abs(look.normal[2]);
    if (facet.sheet->isGround()) rise = look.role == Sheet::Role::FarGround ? 4096 : 4 * margin;
    own.low[2] -= rise;
    own.high[2] += rise + (chart.lattice.isCube ? look.probeHeight : 0);
    tile.bounds.add(own);
}

/// With `only`, in those tiles alone.
void layTiles(Chart& chart, std::span<const Sheet* const> sheets, const TileSet* only) {
    const auto eachFacet = [&](const auto& visit) {
        for (const Sheet* sheet : sheets) {
            for (std::uint32_t i = 0; i < sheet->hashes.size(); ++i)
                visit(Tile::Facet{sheet, i}, flattened({sheet, i}, chart.lattice, kTileCells));
        }
    };
    eachFacet([&](const Tile::Facet& facet, const Triangle& triangle) {
        const auto add = [&](int x, int y, const Piece& piece) {
            if (only && !only->contains({x, y})) return;
            Tile& tile = chart.tiles[{x, y, 0}];
            tile.place = {x, y, 0};
            addPiece(tile, chart, facet, triangle, piece);
        };
        const Eigen::AlignedBox2i cells = triangle.cells();
        if (!only) return triangle.eachCell(cells, add);
        for (auto next = only->lower_bound({cells.min().x(), cells.min().y()});
             next != only->end() && next->first <= cells.max().x(); ++next) {
            const Eigen::Vector2i one(next->first, next->second);
            if (cells.contains(one)) triangle.eachCell({one, one}, add);
        }
    });
    const Vec2 margin = Vec2::Constant(static_cast<float>(chart.gatherStep()) / kTileCells);
    eachFacet([&](const Tile::Facet& facet, const Triangle& triangle) {
        const Eigen::AlignedBox2f near(triangle.box().min() - margin, triangle.box().max() + margin);
        const Eigen::Array2i low = near.min().array().floor().cast<int>();
        const Eigen::Array2i high = near.max().array().floor().cast<int>();
        for (int x = low.x(); x <= high.x(); ++x) {
            for (auto tile = chart.tiles.lower_bound({x, low.y(), 0});
                 tile != chart.tiles.end() && tile->first <= TilePlace{x, high.y(), 0}; ++tile) {
                const Vec2 corner = Eigen::Vector2i(x, tile->first[1]).cast<float>();
                if (triangle.within({corner - margin, corner + Vec2::Ones() + margin}).area > 0)
                    tile->second.facets.push_back(facet);
            }
        }
    });
    for (auto& [place, tile] : chart.tiles)
        std::ranges::sort(tile.facets, {},
                          [](const Tile::Facet& facet) { return facet.sheet->hashes[facet.triangle]; });
}

TileSet tilesRound(const std::vector<Bounds>& features, const Bounds& area, float side, std::size_t most) {
    TileSet tiles;
    for (const Bounds& feature : features) {
        const Eigen::Array3f low = vecOf(feature.low).cwiseMax(vecOf(area.low));
        const Eigen::Array3f high = vecOf(feature.high).cwiseMin(vecOf(area.high));
        if ((low > high).head<2>().any()) continue;
        const Eigen::Array3i first = (low / side).floor().cast<int>();
        const Eigen::Array3i last = (high / side).floor().cast<int>();
        for (int y = first.y(); y <= last.y(); ++y) {
            for (int x = first.x(); x <= last.x(); ++x) {
                if (tiles.size() == most) return tiles;
                tiles.emplace(x, y);
            }
        }
    }
    return tiles;
}

}  // namespace

Triangle flattened(const Tile::Facet& facet, const Lattice& lattice, float step) {
    const auto corner = [&](std::size_t which) { return facet.sheet->corner(facet.triangle, which); };
    return {{corner(0), corner(1), corner(2)},
            [&](const Vec& point) { return Vec2(lattice.of(point).head<2>() / step); }};
}

std::vector<Chart> chartsOf(const ChartKey& key, std::span<const Sheet* const> sheets, float texel,
                            const std::function<const std::vector<Bounds>&()>& features) {
    const Sheet& model = **std::ranges::min_element(sheets, {}, &Sheet::hash);
    const bool isProbes = key.kind == ChartKey::Kind::Probes;
    Bounds bounds;
    for (const Sheet* sheet : sheets) {
        for (const MeshVertex& corner : sheet->corners) bounds.add(corner.position);
    }
    const Vec size = vecOf(bounds.high) - vecOf(bounds.low);
    const float across =
        key.kind == ChartKey::Kind::Wall ? std::max(size.head<2>().norm(), size.z()) : size.head<2>().maxCoeff();
    float fine = texel * (isProbes ? 4.0F : 1.0F) * (model.isGround() ? 2.0F : 1.0F);
    float spacing = fine;
    while (across > spacing * (isProbes ? kMostProbes : kMostCells)) spacing *= 2;
    std::vector<Chart> charts;
    layTiles(charts.emplace_back(Chart{key, latticeOf(key, model, spacing)}), sheets, nullptr);
    if (key.kind == ChartKey::Kind::Wall || spacing < 4 * fine) return charts;

    constexpr float kMostPages = 512;
    while (across > fine * kTileCells * kMostPages) fine *= 2;
    ChartKey next = key;
    ++next.rank;
    const TileSet busy = tilesRound(features(), bounds, fine * kTileCells, isProbes ? 64 : 1024);
    layTiles(charts.emplace_back(Chart{next, latticeOf(key, model, fine), /*isSparse=*/true}), sheets, &busy);
    return charts;
}

Chart chartOf(const Body& body, float texel, int thrift) {
    constexpr int kMostSlices = 256;
    const Eigen::Array3f size = vecOf(body.bounds.high) - vecOf(body.bounds.low);
    const float area = 2 * (size.x() * size.y() + size.y() * size.z() + size.z() * size.x());
    const float most =
        std::max(27.0F, std::clamp(area / (16 * texel * texel), 160.0F, 16384.0F) / static_cast<float>(thrift));
    float spacing = texel;
    Eigen::Array3f low;
    Eigen::Array3f high;
    do {
        spacing *= 2;
        low = (vecOf(body.bounds.low).array() / spacing).floor();
        high = (vecOf(body.bounds.high).array() / spacing).ceil().max(low + 1);
    } while ((high - low + 1).prod() > most || (high - low).maxCoeff() > kMostSlices);
    Chart chart{.key = {ChartKey::Kind::Model, body.id.value},
                .lattice = {{{{1 / spacing, 0, 0, 0}, {0, 1 / spacing, 0, 0}, {0, 0, 1 / spacing, 0}}},
                            spacing,
                            /*isCube=*/true},
                .body = &body};
    const Eigen::Array3i first = low.cast<int>();
    const Eigen::Array3i last = high.cast<int>();
    const Eigen::Array3i firstTile = (low / kTileCells).floor().cast<int>();
    for (int slice = first.z(); slice <= last.z(); ++slice) {
        for (int y = firstTile.y(); y * kTileCells < last.y(); ++y) {
            for (int x = firstTile.x(); x * kTileCells < last.x(); ++x) {
                chart.tiles[{x, y, slice}] = {
                    .place = {x, y, slice},
                    .window = {std::max(0, first.x() - x * kTileCells), std::max(0, first.y() - y * kTileCells),
                               std::min(kTileCells, last.x() - x * kTileCells),
                               std::min(kTileCells, last.y() - y * kTileCells)},
                    .bounds = grown(body.bounds, 2)};
            }
        }
    }
    return chart;
}

std::int64_t texelsOf(std::span<const Sheet* const> sheets, float texel) {
    // In whole numbers, so that the sum does not depend on the order.
    std::int64_t sixteenths = 0;
    for (const Sheet* sheet : sheets) {
        const float each = texel * texel * (sheet->isGround() ? 4.0F : 1.0F);
        for (std::size_t i = 0; i < sheet->hashes.size(); ++i)
            sixteenths += std::llround(
                8 *
                (sheet->corner(i, 1) - sheet->corner(i, 0)).cross(sheet->corner(i, 2) - sheet->corner(i, 0)).norm() /
                each);
    }
    return std::min(sixteenths / 16, static_cast<std::int64_t>(kMostCells * kMostCells));
}

}  // namespace merlon::bake
