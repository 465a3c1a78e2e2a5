// Generates a tower with a stair that winds up inside it. usage: tower OUT, such as tower.glb or tower.html
#include <merlon/level.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <numbers>

namespace {

constexpr int kSteps = 16;

merlon::api::Point around(double step, double radius) {
    const double angle = 2 * std::numbers::pi * step / kSteps;
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

template <class Outcome>
void must(const Outcome& outcome) {
    if (outcome) return;
    std::cerr << "tower: " << outcome.error().message << '\n';
    std::exit(1);
}

}  // namespace

int main(int argc, char** argv) {
    merlon::api::Level level;
    for (int step = 0; step < kSteps - 1; ++step) {
        must(level.drawWalls({around(step, 128), around(step, 320), around(step + 1, 320), around(step + 1, 128)}));
        must(level.setHeights(around(step + 0.5, 224), 16 * step, 16 * step + 160));
    }
    must(level.placeThing(1, around(0.5, 224), 100));
    must(level.apply(R"({"op": "place", "object": "light", "at": [0, 224, 160]})"));
    must(level.save(argc > 1 ? argv[1] : "tower.glb"));
    std::cout << level.sectors().size() << " sectors, " << level.problems().size() << " problems\n";
}
