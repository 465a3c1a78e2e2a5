#include <benchmark/benchmark.h>

#include <chrono>
#include <random>

#include "core/edit/build/properties.h"
#include "core/edit/build/transform.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/move.h"
#include "core/edit/slabs/slabs.h"
#include "core/scene/facts.h"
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

/// With a slab halfway up each of its first thousand sectors.
const Scene& map12WithSlabs() {
    static const Scene scene = [] {
        Topology map = map12().topology();
        for (std::uint32_t id = 0; id < 1000; ++id) {
            const Sector& host = map.level().sectors[SectorId(id)];
            const double middle = std::round((host.floor.height + host.ceiling.height) / 2);
            const Sector slab =
                newSlab(map.level(), Slab::Kind::Solid, middle - 4, middle + 4, factsOf(*map12().assets()));
            map = addSlab(map, {SectorId(id)}, slab)->topology;
        }
        return Scene(map, map12().assets());
    }();
    return scene;
}

using Subject = const Scene& (*)();

/// Times one edit through to updated meshes, at walls drawn at random from the whole map. Putting the map back is
/// not timed.
template <class Edit>
void editLocally(benchmark::State& state, Subject subject, const Edit& edit) {
    const Topology& before = subject().topology();
    Scene scene = subject();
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

void dragAWall(benchmark::State& state, Subject subject) {
    editLocally(state, subject, [](const Topology& map, WallId id) {
        return moveBy(map, {{map.level().walls[id].from, map.level().walls[id].to}}, kNudge);
    });
}

void dragAVertex(benchmark::State& state, Subject subject) {
    editLocally(state, subject,
                [](const Topology& map, WallId id) { return moveBy(map, {{map.level().walls[id].from}}, kNudge); });
}

void drawARoom(benchmark::State& state, Subject subject) {
    editLocally(state, subject, [](const Topology& map, WallId id) {
        return drawWalls(map, Stroke::rectangle(Box::around(map.level().segment(id).middle(), 16 * kUnit)));
    });
}

void raiseAFloor(benchmark::State& state, Subject subject) {
    editLocally(state, subject, [](const Topology& map, WallId id) {
        return raiseFlats(map, {Item(map.level().sectorOn({id, Facing::Front}), FlatKind::Floor)}, 8);
    });
}

BENCHMARK(rebuildEverything)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(dragAWall, plain, map12)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(dragAWall, slabs, map12WithSlabs)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(dragAVertex, plain, map12)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(dragAVertex, slabs, map12WithSlabs)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(drawARoom, plain, map12)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(drawARoom, slabs, map12WithSlabs)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(raiseAFloor, plain, map12)->Unit(benchmark::kMicrosecond)->Iterations(2000);
BENCHMARK_CAPTURE(raiseAFloor, slabs, map12WithSlabs)->Unit(benchmark::kMicrosecond)->Iterations(2000);

}  // namespace
}  // namespace merlon
