#include "core/terrain/levelling.h"

#include "core/base/sorted.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// Every corner of a cell that the wall crosses is as near to it as this, so the ground is level right at the wall.
double levelReach(const Terrain& terrain) { return 1.5 * toUnits(terrain.cell); }

Window reachOf(const Terrain& terrain, const Footing& footing) {
    return windowAround(terrain, footing.wall.box().grown(toFixed(levelReach(terrain) + footing.margin)));
}

void levelTile(Terrain& terrain, const Window& tile, std::span<const Footing> footings) {
    struct Pull {
        double strength = 0;
        double weight = 0;
        double weightedHeight = 0;
    };
    std::vector<Pull> pulls;
    for (const Footing& footing : footings) {
        const Window window = reachOf(terrain, footing).within(tile);
        if (window.empty()) continue;
        pulls.resize(tile.size());
        const Eigen::Vector2d along = lifted(footing.wall.to - footing.wall.from, 0).head<2>();
        window.each([&](int column, int row) {
            const Eigen::Vector2d offset = lifted(terrain.pointOf(column, row) - footing.wall.from, 0).head<2>();
            const double share = std::clamp(offset.dot(along) / along.squaredNorm(), 0.0, 1.0);
            const double beyond = std::max(0.0, (offset - share * along).norm() - levelReach(terrain));
            const double left = std::max(0.0, 1 - beyond / footing.margin);
            const double strength = left * left * (3 - 2 * left);
            // Between two buildings the nearer one has the say.
            const double weight = strength / (1e-6 + beyond * beyond);
            Pull& pull = pulls[tile.indexOf(column, row)];
            pull = {std::max(pull.strength, strength), pull.weight + weight,
                    pull.weightedHeight + weight * std::lerp(footing.fromHeight, footing.toHeight, share)};
        });
    }
    if (pulls.empty()) return;
    terrain.samples.change(tile, [&](int column, int row, float& sample) {
        const Pull& pull = pulls[tile.indexOf(column, row)];
        if (pull.weight > 0)
            sample = static_cast<float>(std::lerp<double>(
                sample, (pull.weightedHeight / pull.weight - terrain.offset) / terrain.scale, pull.strength));
    });
}

}  // namespace

Ground Ground::updated(const Terrain& terrain, std::vector<Footing> footings) const {
    std::sort(footings.begin(), footings.end());
    const auto frame = [](const Terrain& t) {
        return std::tuple(t.origin, t.cell, t.scale, t.offset, t.samples.whole());
    };
    Ground next;
    next.natural_ = next.surface_ = terrain;
    std::vector<Grid<float>::TileId> stale;
    std::vector<Footing> changed;
    if (frame(terrain) == frame(natural_)) {
        next.surface_.samples = surface_.samples;
        stale = Grid<float>::differences(natural_.samples, terrain.samples);
        std::set_symmetric_difference(footings_.begin(), footings_.end(), footings.begin(), footings.end(),
                                      std::back_inserter(changed));
    } else {
        changed = footings;
    }
    for (const Footing& footing : changed)
        terrain.samples.eachTileIn(reachOf(terrain, footing), [&](auto id) { stale.push_back(id); });
    sortUnique(stale);
    for (const auto id : stale) {
        next.surface_.samples.share(terrain.samples, id);
        levelTile(next.surface_, terrain.samples.windowOf(id), footings);
    }
    next.footings_ = std::move(footings);
    return next;
}

}  // namespace merlon
