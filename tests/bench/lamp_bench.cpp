#include <benchmark/benchmark.h>

#include <numbers>

#include "core/compile/sim_world.h"
#include "core/sim/shadow_cube.h"
#include "tests/bench/subject.h"

namespace merlon {
namespace {

/// A ball of 1,000 triangles, with a radius of 20.
struct Ball {
    static constexpr std::uint32_t kRound = 25;
    static constexpr std::uint32_t kBands = 20;

    Ball() {
        for (std::uint32_t band = 0; band <= kBands; ++band) {
            const float down = std::numbers::pi_v<float> * static_cast<float>(band) / kBands;
            for (std::uint32_t step = 0; step < kRound; ++step) {
                const float round = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / kRound;
                corners.push_back({20 * std::sin(down) * std::cos(round), 20 * std::sin(down) * std::sin(round),
                                   20 * std::cos(down)});
                const std::uint32_t own = band * kRound + step;
                const std::uint32_t next = band * kRound + (step + 1) % kRound;
                if (band < kBands)
                    indices.insert(indices.end(), {own, next, own + kRound, next, next + kRound, own + kRound});
            }
        }
    }

    std::vector<std::array<float, 3>> corners;
    std::vector<std::uint32_t> indices;
};

/// The shadow map of a lamp at the start of MAP12, with that many balls in a spiral round it.
void shadowCubeAmongModels(benchmark::State& state) {
    const sim::CollisionWorld space(worldOf(map12().topology(), *map12().assets(), {.hasFights = false}));
    const sim::Vec lamp = space.world().start.at + sim::Vec{0, 0, 40};
    const Ball ball;
    std::vector<sim::Screen> screens;
    for (int i = 0; i < state.range(0); ++i) {
        const sim::Vec aside = sim::Vec{std::cos(i), std::sin(i)} * (64 + 4 * i);
        screens.push_back({{.shift = lamp + aside}, 20, ball.corners, ball.indices});
    }
    while (state.KeepRunning()) {
        sim::ShadowCube cube(lamp, 512, space);
        state.counters["triangles"] = static_cast<double>(cube.addShadowsOf(screens, 0, SIZE_MAX));
        benchmark::DoNotOptimize(cube);
    }
}

BENCHMARK(shadowCubeAmongModels)->Arg(0)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace merlon
