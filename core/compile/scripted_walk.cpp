#include "core/compile/scripted_walk.h"

#include "core/compile/scripted_play.h"

namespace merlon {

Result<WalkResult> walkThrough(const Topology& topology, const Assets& assets, Point from,
                               const std::vector<Point>& targets, bool uses, std::optional<double> height) {
    if (!topology.sectorAt(from) && !topology.level().sectors.empty())
        return Error{"the walk starts at " + pointText(from) + ", which is in no sector"};
    sim::Game game(worldOf(topology, assets, {.hasFights = false}));
    game.place({toUnits(from.x), toUnits(from.y), height.value_or(groundUnder(topology, from))});
    ScriptedPlayer player(game);
    if (height) player.land();
    bool reached = true;
    for (const Point target : targets) reached &= player.walkTo(target, uses);
    player.land();
    const sim::Vec& feet = game.player().feet;
    return WalkResult{{feet.x, feet.y, feet.z}, reached};
}

}  // namespace merlon
