#include "core/compile/scripted_walk.h"

#include "core/sim/game.h"

namespace merlon {

Result<WalkResult> walkThrough(const Topology& topology, const Assets& assets, Point from,
                               const std::vector<Point>& targets, bool uses, std::optional<double> height) {
    if (!topology.sectorAt(from) && !topology.level().sectors.empty())
        return Error{"the walk starts at " + pointText(from) + ", which is in no sector"};
    sim::Game game(worldOf(topology, assets));
    game.place({toUnits(from.x), toUnits(from.y), height.value_or(groundUnder(topology, from))});
    while (height && !game.state().grounded && !game.state().swimming) game.stride({}, 0, 0);
    const auto feet = [&] { return Vector3(game.state().feet.x, game.state().feet.y, game.state().feet.z); };
    constexpr double kThere = 0.01;
    constexpr int kPatience = 32;
    constexpr int kLongestWait = 64 * 40;
    bool reached = true;
    for (const Point target : targets) {
        const auto left = [&] { return Eigen::Vector2d((lifted(target, 0) - feet()).head<2>()); };
        double nearest = left().norm();
        for (int idle = 0; left().norm() > kThere && idle < (game.state().movers.empty() ? kPatience : kLongestWait);
             ++idle) {
            const Eigen::Vector2d way = left().normalized();
            const Eigen::Vector2d velocity = way * std::min(game.world().body.speed, left().norm() / sim::kSeconds);
            game.stride({0, 0, way.x(), way.y(), /*jump=*/false, uses && idle == kPatience / 2}, velocity.x(),
                        velocity.y());
            if (left().norm() > nearest - kThere / 4) continue;
            nearest = left().norm();
            idle = 0;
        }
        reached &= left().norm() <= kThere;
    }
    while (!game.state().grounded && !game.state().swimming) game.stride({}, 0, 0);
    return WalkResult{feet(), reached};
}

}  // namespace merlon
