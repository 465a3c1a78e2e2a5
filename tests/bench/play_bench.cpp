#include <benchmark/benchmark.h>

#include <QString>
#include <random>

#include "core/compile/sim_world.h"
#include "core/sim/game.h"
#include "core/storage/asset_loading.h"
#include "core/storage/level_io.h"
#include "tests/bench/subject.h"

namespace merlon {
namespace {

constexpr double kApart = 16384;

/// Side by side, in rows of four.
sim::World repeated(const sim::World& one, int copies) {
    sim::World world = one;
    for (int copy = 1; copy < copies; ++copy) {
        const double east = kApart * (copy & 3);
        const double north = kApart * (copy >> 2);
        const auto shifted = [&](std::int32_t sector) {
            return sector == sim::kNone ? sector : sector + copy * static_cast<std::int32_t>(one.sectors.size());
        };
        world.sectors.insert(world.sectors.end(), one.sectors.begin(), one.sectors.end());
        for (const sim::Wall& w : one.walls)
            world.walls.push_back({w.x0 + east, w.y0 + north, w.x1 + east, w.y1 + north, shifted(w.front),
                                   shifted(w.back), w.blocks, w.action});
        for (const auto& [x, y, sector, unused] : one.footprints)
            world.footprints.push_back(
                {{x[0] + east, x[1] + east, x[2] + east}, {y[0] + north, y[1] + north, y[2] + north}, shifted(sector)});
        for (sim::Solid solid : one.solids) {
            solid.place[3] += east;
            solid.place[7] += north;
            world.solids.push_back(solid);
        }
    }
    return world;
}

/// Runs about at random, and starts again at a pick-up of any copy every four seconds.
void stepOnCopies(benchmark::State& state) {
    const auto copies = static_cast<int>(state.range(0));
    sim::Game game(repeated(worldOf(map12().topology(), *map12().assets(), {.hasFights = false}), copies));
    std::mt19937 dice(1);
    sim::Input input;
    for (int step = 0; state.KeepRunning(); ++step) {
        if (step % 256 == 0) {
            const sim::Vec at = game.world().spots[dice() % game.world().spots.size()].at;
            const int copy = static_cast<int>(dice() % copies);
            game.place({at.x + kApart * (copy & 3), at.y + kApart * (copy >> 2), at.z});
        }
        if (step % 32 == 0) input = {std::cos(step), std::sin(step)};
        game.step(input);
    }
}

/// The level is the file that tests/bench/table.py names in MERLON_HORDE, with a %1 for the number of monsters.
void ticWithAHorde(benchmark::State& state) {
    const Result<Level> level = openLevel(qEnvironmentVariable("MERLON_HORDE").arg(state.range(0)).toStdString());
    if (!level) return state.SkipWithError("MERLON_HORDE names no level");
    Warnings unheeded;
    sim::Game game(worldOf(Topology(*level), *loadAssets(*level, unheeded)));
    for (int tic = 0; state.KeepRunning(); ++tic) game.step({.fire = tic == 0});
    state.counters["health"] = game.player().health;
    state.counters["awake"] =
        static_cast<double>(std::ranges::count_if(game.state().entities, [](const sim::Entity& entity) {
            return entity.health > 0 && entity.target != sim::kNone;
        }));
}

BENCHMARK(ticWithAHorde)->Arg(100)->Arg(1000)->Iterations(3500)->Unit(benchmark::kMicrosecond);
BENCHMARK(stepOnCopies)->Arg(1)->Arg(10)->Iterations(200000)->Unit(benchmark::kMicrosecond);

}  // namespace

}  // namespace merlon
