#include "core/compile/scripted_play.h"

namespace merlon {

void ScriptedPlayer::pass(sim::Input input, const sim::Vec& velocity) {
    input.faceEast = facing_.x;
    input.faceNorth = facing_.y;
    // Two presses of the key in a row need a release between them.
    if (input.use && game_.state().wasUsing) pass({});
    game_.stride(input, velocity.x, velocity.y);
    facing_ = game_.player().facing;
}

bool ScriptedPlayer::walkTo(Point target, bool uses) {
    constexpr double kThere = 0.01;
    constexpr int kPatience = 18;
    constexpr int kLongestWait = 40 * sim::kTicsASecond;
    const auto left = [&] { return sim::Vec{toUnits(target.x), toUnits(target.y)} - game_.player().feet; };
    const auto patience = [&] {
        const auto willOpenAWay = [&](const sim::Mover& mover) {
            return !mover.isPaused && (uses || mover.how.cycle <= sim::Action::kReturns);
        };
        return std::ranges::any_of(game_.state().movers, willOpenAWay) ? kLongestWait : kPatience;
    };
    double nearest = left().across();
    for (int idle = 0; left().across() > kThere && idle < patience() && !game_.isPlayerDead(); ++idle) {
        facing_ = left().heading();
        pass({.use = uses && idle == kPatience / 2},
             facing_ * std::min(game_.world().body.speed, left().across() / sim::kSeconds));
        if (left().across() > nearest - kThere / 4) continue;
        nearest = left().across();
        idle = 0;
    }
    return left().across() <= kThere;
}

void ScriptedPlayer::face(Point point) {
    facing_ = (sim::Vec{toUnits(point.x), toUnits(point.y)} - game_.player().feet).heading();
}

void ScriptedPlayer::faceThing(int type) {
    double nearest = HUGE_VAL;
    for (const sim::Entity& entity : game_.state().entities) {
        const sim::Vec gap = entity.feet - game_.player().feet;
        if (entity.spawn == sim::kNone || game_.world().spawns[entity.spawn].thing != type || entity.health <= 0 ||
            gap.across() >= nearest)
            continue;
        nearest = gap.across();
        facing_ = gap.heading();
    }
}

void ScriptedPlayer::wait(double seconds) {
    for (auto left = std::lround(seconds * sim::kTicsASecond); left > 0; --left) pass({});
}

void ScriptedPlayer::land() {
    while (!game_.player().grounded && !game_.state().swimming) pass({});
}

}  // namespace merlon
