#include <benchmark/benchmark.h>

#include <random>

#include "core/render/camera.h"
#include "core/scene/picking.h"
#include "core/storage/asset_loading.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

/// Picks among the starter kit's props, strewn over a square, from cameras that look down at it.
void pickAmong(benchmark::State& state, double side, bool aimed = false) {
    std::mt19937 dice(4);
    std::uniform_real_distribution<double> share;
    const std::array kinds{objectFor(":/kit/barrel.obj"), objectFor(":/kit/crate.obj"), objectFor(":/kit/tree.obj"),
                           objectFor(":/kit/rock.obj")};
    Level level;
    for (int count = 0; count < state.range(0); ++count) {
        Object object = kinds.at(count % kinds.size());
        object.at = pointAt(side * share(dice), side * share(dice));
        object.angle = 360 * share(dice);
        level.objects.add(object);
    }
    Warnings warnings;
    const Scene scene(Topology(level), loadAssets(level, warnings));
    std::vector<Ray> rays;
    while (rays.size() < 4096) {
        const Camera camera{
            {side * (0.2 + 0.6 * share(dice)), side * (0.2 + 0.6 * share(dice)), 300}, 360 * share(dice), -50};
        rays.push_back(camera.rayThrough(2 * share(dice) - 1, 2 * share(dice) - 1));
        const Point target = level.objects[ObjectId(dice() % level.objects.size())].at;
        if (aimed) rays.back().origin = lifted(target, 16) - 300 * rays.back().direction;
    }
    std::size_t picks = 0;
    double hits = 0;
    while (state.KeepRunning()) hits += pick(scene, rays[picks++ % rays.size()]).has_value();
    state.counters["hit_share"] = hits / static_cast<double>(picks);
}

/// More objects cover more ground, as a larger level does.
void pickSpread(benchmark::State& state) { pickAmong(state, 96 * std::sqrt(state.range(0))); }
/// More objects on the same ground, so that more rays hit one.
void pickCrowded(benchmark::State& state) { pickAmong(state, 9600); }

/// More objects on the same ground, with every ray pointed at one, as a click is.
void pickAimed(benchmark::State& state) { pickAmong(state, 9600, /*aimed=*/true); }

BENCHMARK(pickAimed)->Arg(1000)->Arg(10000)->Unit(benchmark::kMicrosecond);
BENCHMARK(pickSpread)->Arg(1000)->Arg(10000)->Unit(benchmark::kMicrosecond);
BENCHMARK(pickCrowded)->Arg(1000)->Arg(10000)->Unit(benchmark::kMicrosecond);

}  // namespace

}  // namespace merlon
