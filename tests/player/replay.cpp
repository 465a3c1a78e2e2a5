#include <QCoreApplication>
#include <iomanip>
#include <iostream>
#include <random>

#include "core/compile/sim_world.h"
#include "core/sim/game.h"
#include "core/storage/asset_loading.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

/// Prints a seeded run through the level as JSON: for each step its seven inputs, and then where the feet are.
int replay(const std::string& path, const std::string& map) {
    const Result<Level> level = openLevel(path, {map});
    if (!level) return 2;
    Warnings unheeded;
    sim::Game game(worldOf(Topology(*level), *loadAssets(*level, unheeded)));
    std::mt19937 dice(7);
    sim::Input input;
    std::cout << std::setprecision(17);
    for (int step = 0; step < 8000; ++step) {
        const double angle = static_cast<double>(dice() % 6283) / 1000;
        if (step % 50 == 0)
            input = {2 * std::cos(angle), 2 * std::sin(angle), std::cos(angle), std::sin(angle), dice() % 4 == 0};
        input.use = step % 10 == 0;
        input.rise = step % 400 < 100 ? -1 : 0;
        game.step(input);
        const sim::Vec& feet = game.state().feet;
        std::cout << (step == 0 ? "[[" : ",[") << input.east << ',' << input.north << ',' << input.faceEast << ','
                  << input.faceNorth << ',' << input.jump << ',' << input.use << ',' << input.rise << ',' << feet.x
                  << ',' << feet.y << ',' << feet.z << ']';
    }
    std::cout << "]\n";
    return 0;
}

}  // namespace

}  // namespace merlon

// usage: replay LEVEL MAP
int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return argc == 3 ? merlon::replay(argv[1], argv[2]) : 2;
}
