#include <benchmark/benchmark.h>

#include <numbers>

#include "core/compile/screen_shapes.h"
#include "core/compile/sim_world.h"
#include "core/sim/shadow_cube.h"
#include "tests/bench/subject.h"

namespace merlon {
namespace {

/// Makes a ball with a radius of 20 and that many bands, each of 2.5 times as many triangles. Returns its root.
std::int32_t makeBall(sim::ScreenShapes& shapes, std::int32_t bands) {
    const std::int32_t steps = bands * 5 / 4;
    for (std::int32_t band = 0; band <= bands; ++band) {
        const float down = std::numbers::pi_v<float> * static_cast<float>(band) / static_cast<float>(bands);
        for (std::int32_t step = 0; step < steps; ++step) {
            const float round = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
            shapes.corners.push_back(
                {{20 * std::sin(down) * std::cos(round), 20 * std::sin(down) * std::sin(round), 20 * std::cos(down)}});
            const std::int32_t own = band * steps + step;
            const std::int32_t next = band * steps + (step + 1) % steps;
            if (band == bands) continue;
            shapes.triangles.push_back({{own, next, own + steps}});
            shapes.triangles.push_back({{next, next + steps, own + steps}});
        }
    }
    return ShapeAdder(shapes).addTreeFrom(0);
}

/// The shadow map of a lamp at the start of MAP12, with so many balls of so many bands in a spiral round it.
void shadowCubeAmongModels(benchmark::State& state) {
    const sim::CollisionWorld space(worldOf(map12().topology(), *map12().assets(), {.hasFights = false}));
    const sim::Vec lamp = space.world().start.at + sim::Vec{0, 0, 40};
    sim::ScreenShapes shapes;
    const std::int32_t ball = makeBall(shapes, static_cast<std::int32_t>(state.range(1)));
    std::vector<sim::Screen> screens;
    for (int i = 0; i < state.range(0); ++i) {
        const sim::Vec aside = sim::Vec{std::cos(i), std::sin(i)} * (64 + 4 * i);
        screens.push_back({{.shift = lamp + aside}, 20, &shapes, ball});
    }
    while (state.KeepRunning()) {
        sim::ShadowCube cube(lamp, 512, space);
        state.counters["tries"] = static_cast<double>(cube.addShadowsOf(screens, 0, SIZE_MAX));
        benchmark::DoNotOptimize(cube);
    }
}

BENCHMARK(shadowCubeAmongModels)
    ->Args({0, 20})
    ->Args({10, 20})
    ->Args({100, 20})
    ->Args({10, 200})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace merlon
