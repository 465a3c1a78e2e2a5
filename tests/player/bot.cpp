#include "tests/player/bot.h"

namespace merlon {

void Bot::step(const sim::Input& input, int answer) {
    if (answer > 0) session_.game().story().type(std::to_string(answer));
    session_.step(input);
    const sim::Entity& player = session_.game().player();
    std::cout << (std::exchange(isFirst_, false) ? "[" : ",[") << input.east << ',' << input.north << ','
              << input.faceEast << ',' << input.faceNorth << ',' << input.jump << ',' << input.use << ',' << input.rise
              << ',' << input.fire << ",0,0," << player.feet.x << ',' << player.feet.y << ',' << player.feet.z << ','
              << player.health << ',' << answer << ']';
}

const sim::Entity* Bot::threat() const {
    sim::Tracer tracer(game_.collisionWorld());
    const sim::Entity* nearest = nullptr;
    double distance = reach;
    for (const sim::Entity& entity : game_.state().entities) {
        const sim::ActorType& type = game_.world().cast.actors[entity.type];
        const double away = (entity.feet - game_.player().feet).across();
        if (entity.health <= 0 || type.walks.count == 0 || type.side != sim::ActorType::kEnemy || away >= distance ||
            !tracer.sight(game_.player().feet + sim::Vec{0, 0, 36}, entity.feet, type.height))
            continue;
        nearest = &entity;
        distance = away;
    }
    return nearest;
}

bool Bot::goTo(const sim::Vec& goal) {
    constexpr int kMostTics = 300 * sim::kTicsASecond;
    for (bool isLaid = false; !isOver() && (goal - game_.player().feet).across() > 12; isLaid = true) {
        if (game_.state().tic >= kMostTics) return false;
        const sim::Vec feet = game_.player().feet;
        if (game_.state().tic % 20 == 0 || !isLaid) trail_.layTo(goal);
        face((goal - feet).across() < 64 ? goal : trail_.nextFrom(feet).value_or(sim::Leg{goal}).to);
        const sim::Entity* enemy = threat();
        const sim::Vec facing = enemy ? (enemy->feet - feet).heading() : way_;
        const double effort = enemy ? 0 : 1;
        step(
            {way_.x * effort, way_.y * effort, facing.x, facing.y, /*jump=*/false, /*use=*/false, 0, enemy != nullptr});
    }
    return !game_.isPlayerDead();
}

void Bot::loot() {
    std::vector<sim::Vec> places;
    for (const sim::Entity& entity : game_.state().entities) {
        if (entity.pose != sim::Entity::kGone && game_.world().cast.actors[entity.type].isPickUp() &&
            (entity.feet - game_.player().feet).across() < 128)
            places.push_back(entity.feet);
    }
    for (const sim::Vec& place : places) goTo(place);
}

void Bot::use() {
    if (!isOver()) step({.faceEast = way_.x, .faceNorth = way_.y, .use = true});
    wait(19);
}

void Bot::wait(int tics) {
    for (int tic = 0; tic < tics && !isOver(); ++tic) step({.faceEast = way_.x, .faceNorth = way_.y});
}

}  // namespace merlon
