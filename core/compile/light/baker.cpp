#include "core/compile/light/baker.h"

#include <atomic>
#include <future>

#include "core/base/words.h"
#include "core/compile/light/lit_level.h"

namespace merlon {

LightBaker::LightBaker() = default;
LightBaker::~LightBaker() = default;

bool LightBaker::isLit() const { return level_ && level_->hasLight(); }

std::size_t LightBaker::left() const { return isLit() ? level_->queue().left() : 0; }

Status LightBaker::update(const Topology& topology, const AssetsPtr& assets) {
    const bake::Settings settings(topology.level(), *assets);
    const bool startsOver = assets != assets_ || settings.layout != settings_.layout;
    const bool wasLit = isLit();
    const Topology before = std::exchange(topology_, topology);
    if (startsOver) level_.reset();
    assets_ = assets;
    settings_ = settings;
    if (level_) {
        level_->update(topology, settings);
        if (!isLit() && !bake::mayHaveLight(topology.level(), settings)) level_.reset();
    } else if (settings.layout.isOn) {
        const Changes changes = startsOver ? Changes() : Changes::between(before.level(), topology.level());
        if (bake::mayHaveLight(topology.level(), settings, startsOver ? nullptr : &changes)) {
            if (!bake::Occluders::canBeHad()) return Error{tr("shadows need Embree 3, which is not installed")};
            level_ = std::make_unique<bake::LitLevel>(topology, assets, settings);
        }
    }
    if (startsOver || wasLit != isLit()) news_.insert(told_.begin(), told_.end());
    if (!isLit()) return {};
    news_.merge(level_->takeRelaid());
    for (auto chart = level_->charts().begin(); !wasLit && chart != level_->charts().end(); ++chart)
        news_.insert(chart->first);
    return {};
}

bool LightBaker::bakeSome(const Effort& effort) {
    bake::TileQueue& queue = level_->queue();
    const bake::Surroundings around = level_->surroundings();
    const bool isDirect = queue.isAtDirectLight();
    const std::vector<bake::Tile*> tiles =
        queue.nearest(effort.eye.cast<float>(), std::max<std::size_t>(1024, queue.left() / 8));
    struct Baked {
        BakedTilePtr own;
        BakedTilePtr finished;
    };
    std::vector<Baked> results(tiles.size());
    std::atomic<std::size_t> next = 0;
    const auto bakeNext = [&] {
        const std::size_t i = next++;
        if (i >= tiles.size()) return false;
        const bake::Tile& tile = *tiles[i];
        const BakedTilePtr own = isDirect ? directLightOn(tile, around) : gatheredLightOn(tile, around);
        if (const BakedTilePtr& had = isDirect ? tile.direct : tile.gathered; had && *had == *own) {
            results[i] = {had, tile.finished};
        } else {
            results[i] = {own, finishedTile(*tile.chart, isDirect ? *own : *tile.direct,
                                            isDirect ? tile.gathered.get() : own.get())};
        }
        return true;
    };
    std::vector<std::future<void>> helpers;
    for (unsigned i = 1; i < std::min<std::size_t>(effort.threads, tiles.size()); ++i)
        helpers.push_back(std::async(std::launch::async, [&] {
            while (bakeNext()) {
            }
        }));
    bool goesOn = true;
    while (goesOn && bakeNext()) goesOn = effort.goesOn();
    next = tiles.size();
    for (std::future<void>& helper : helpers) helper.get();

    for (std::size_t i = 0; i < tiles.size() && results[i].own; ++i) {
        bake::Tile& tile = *tiles[i];
        queue.markDone(tile, isDirect);
        if (std::exchange(isDirect ? tile.direct : tile.gathered, results[i].own) == results[i].own) continue;
        tile.finished = results[i].finished;
        news_.insert(tile.chart->key);
        if (isDirect) queue.markGathering(tile.bounds);
    }
    return goesOn;
}

void LightBaker::work(const Effort& effort) {
    while (left() > 0 && (level_->queue().isAtDirectLight() || !effort.stopsAtDirectLight) && bakeSome(effort)) {
    }
}

std::vector<BakedChart> LightBaker::takeNews() {
    std::vector<BakedChart> charts;
    std::set<ChartKey> heldBack;
    for (const ChartKey& key : news_) {
        BakedChart baked{key};
        bool isWhole = true;
        if (isLit() && level_->charts().contains(key)) {
            const bake::Chart& chart = level_->charts().at(key);
            baked = {key, chart.lattice, {}, chart.isSparse};
            for (const auto& [place, tile] : chart.tiles) {
                isWhole = isWhole && tile.finished;
                if (tile.finished && !tile.finished->layers.empty()) baked.tiles.emplace_back(place, tile.finished);
            }
        }
        if (!isWhole && told_.contains(key)) {
            heldBack.insert(key);
            continue;
        }
        const bool wasTold = told_.erase(key) > 0;
        if (!baked.tiles.empty()) told_.insert(key);
        if (wasTold || !baked.tiles.empty()) charts.push_back(std::move(baked));
    }
    news_ = std::move(heldBack);
    return charts;
}

Result<Lightmap> bakedLightOf(const Topology& topology, const AssetsPtr& assets, const Progress& progress) {
    LightBaker baker;
    if (const Status updated = baker.update(topology, assets); !updated) return updated.error();
    const auto all = static_cast<double>(baker.left());
    baker.work({.goesOn = [&] { return goesOn(progress, 1 - static_cast<double>(baker.left()) / all); }});
    if (baker.left() > 0) return cancelled();
    Lightmap lightmap;
    for (const BakedChart& chart : baker.takeNews()) lightmap.put(chart);
    if (lightmap.hasOverflowed())
        return Error{tr("the level has too much to light: raise its Shadow texel, or turn its Shadows off")};
    return lightmap;
}

}  // namespace merlon
