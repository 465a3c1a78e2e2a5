#include <benchmark/benchmark.h>

#include <chrono>
#include <random>

#include "core/edit/build/properties.h"
#include "core/edit/build/transform.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/move.h"
#include "tests/bench/subject.h"

namespace merlon {
namespace {

/// From the level to its index, faces and meshes.
void rebuildEverything(benchmark::State& state) {
    const Scene& subject = map12();
    while (state.KeepRunning()) {
        const Scene scene(Topology(subject.topology().level()), subject.assets());
        benchmark::DoNotOptimize(scene.chunks().size());
    }
}

/// Times one edit through to updated meshes, at walls drawn at random from the whole map. Putting the map back is
/// not timed.
template <class Edit>
void editLocally(benchmark::State& state, const Edit& edit) {
    const Topology& before = map12().topology();
    Scene scene = map12();
    std::mt19937 dice(12);  // the same walls at every run
    std::vector<double> microseconds;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        const Result<Topology> after = edit(before, WallId(dice() % before.level().walls.size()));
        if (after) scene.update(*after);
        state.PauseTiming();
        microseconds.push_back(
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
        if (!after) state.SkipWithError(after.error().message.c_str());
        scene.update(before);
        state.ResumeTiming();
    }
    std::sort(microseconds.begin(), microseconds.end());
    state.counters["median_us"] = microseconds[microseconds.size() / 2];
    state.counters["p99_us"] = microseconds[microseconds.size() * 99 / 100];
}

constexpr Point kNudge{8 * kUnit, 8 * kUnit};

void dragAWall(benchmark::State& state) {
    editLocally(state, [](const Topology& map, WallId id) {
        return moveBy(map, {{map.level().walls[id].from, map.level().walls[id].to}}, kNudge);
    });
}

void dragAVertex(benchmark::State& state) {
    editLocally(state,
                [](const Topology& map, WallId id) { return moveBy(map, {{map.level().walls[id].from}}, kNudge); });
}

void drawARoom(benchmark::State& state) {
    editLocally(state, [](const Topology& map, WallId id) {
        return drawWalls(map, Stroke::rectangle(Box::around(map.level().segment(id).middle(), 16 * kUnit)));
    });
}

void raiseAFloor(benchmark::State& state) {
    editLocally(state, [](const Topology& map, WallId id) {
        return raiseFlats(map, {Item(map.level().sectorOn({id, Facing::Front}), FlatKind::Floor)}, 8);
    });
}

BENCHMARK(rebuildEverything)->Unit(benchmark::kMicrosecond);
BENCHMARK(dragAWall)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK(dragAVertex)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK(drawARoom)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK(raiseAFloor)->Unit(benchmark::kMicrosecond)->Iterations(2000);

}  // namespace
}  // namespace merlon
