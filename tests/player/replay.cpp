#include <QCoreApplication>
#include <iomanip>
#include <iostream>
#include <random>

#include "core/compile/sim_world.h"
#include "core/sim/session.h"
#include "core/storage/asset_loading.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

/// Takes a tic, and prints it as a JSON list: its ten inputs, and then where the feet are and the health.
void stepAndPrint(sim::Session& session, const sim::Input& input) {
    static bool isFirst = true;
    session.step(input);
    const sim::Game& game = session.game();
    const sim::Vec& feet = game.player().feet;
    std::cout << (std::exchange(isFirst, false) ? "[[" : ",[") << input.east << ',' << input.north << ','
              << input.faceEast << ',' << input.faceNorth << ',' << input.jump << ',' << input.use << ',' << input.rise
              << ',' << input.fire << ",0,0," << feet.x << ',' << feet.y << ',' << feet.z << ',' << game.player().health
              << ']';
}

void wander(sim::Session& session) {
    std::mt19937 dice(7);
    sim::Input input;
    for (int tic = 0; tic < 5000; ++tic) {
        const double angle = static_cast<double>(dice() % 6283) / 1000;
        if (tic % 30 == 0)
            input = {2 * std::cos(angle), 2 * std::sin(angle), std::cos(angle), std::sin(angle), dice() % 4 == 0};
        input.use = tic % 10 == 0;
        input.rise = tic % 200 < 50 ? -1 : 0;
        input.fire = tic % 70 < 20;
        stepAndPrint(session, input);
    }
}

/// The nearest monster in sight; null for none.
const sim::Entity* threatIn(const sim::Game& game) {
    sim::Tracer tracer(game.collisionWorld());
    const sim::Entity* nearest = nullptr;
    double distance = 600;
    for (const sim::Entity& entity : game.state().entities) {
        const sim::ActorType& type = game.world().cast.actors[entity.type];
        const double away = (entity.feet - game.player().feet).across();
        if (entity.health <= 0 || type.walks.count == 0 || away >= distance ||
            !tracer.sight(game.player().feet + sim::Vec{0, 0, 36}, entity.feet, type.height))
            continue;
        nearest = &entity;
        distance = away;
    }
    return nearest;
}

/// Goes to each point in turn by the monsters' own trail, shoots what it sees, and uses what is before each point.
void fight(sim::Session& session, const std::vector<sim::Vec>& route) {
    // It never asks to begin again, so the game stays the same one.
    const sim::Game& game = session.game();
    constexpr int kMostTics = 300 * sim::kTicsASecond;
    sim::Trail trail(game.collisionWorld());
    for (const sim::Vec& goal : route) {
        sim::Vec way;
        while (game.state().tic < kMostTics && !game.isPlayerDead() && (goal - game.player().feet).across() > 12) {
            const sim::Vec feet = game.player().feet;
            if (game.state().tic % 20 == 0 || way == sim::Vec()) trail.layTo(goal);
            way = ((goal - feet).across() < 64 ? goal - feet : trail.nextFrom(feet).value_or(sim::Leg{goal}).to - feet)
                      .heading();
            const sim::Entity* threat = threatIn(game);
            const sim::Vec facing = threat ? (threat->feet - feet).heading() : way;
            const double effort = threat ? 0 : 1;
            stepAndPrint(session, {way.x * effort, way.y * effort, facing.x, facing.y, /*jump=*/false, /*use=*/false, 0,
                                   threat != nullptr});
        }
        for (int tic = 0; tic < 20 && !game.state().finished && !game.isPlayerDead(); ++tic)
            stepAndPrint(session, {.faceEast = way.x, .faceNorth = way.y, .use = tic == 0});
    }
}

int replay(const std::vector<std::string>& arguments) {
    const Result<Level> level = openLevel(arguments.at(0), {arguments.at(1)});
    if (!level) return 2;
    Warnings unheeded;
    sim::Session session(worldOf(Topology(*level), *loadAssets(*level, unheeded)), {});
    std::vector<sim::Vec> route;
    for (std::size_t i = 2; i + 1 < arguments.size(); i += 2)
        route.push_back({1.0 * std::stoi(arguments[i]), 1.0 * std::stoi(arguments[i + 1]), -kHeightRange});
    std::cout << std::setprecision(17);
    route.empty() ? wander(session) : fight(session, route);
    std::cout << "]\n";
    return route.empty() || session.game().state().finished ? 0 : 1;
}

}  // namespace

}  // namespace merlon

// usage: replay LEVEL MAP [X Y]...
// Prints a seeded run through the level, or with points a fight along them, which fails unless it ends at an exit.
int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return argc >= 3 ? merlon::replay({argv + 1, argv + argc}) : 2;
}
