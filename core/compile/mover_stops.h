#pragma once

#include "core/sim/collision_world.h"

namespace merlon {

/// Where a live object's movement takes it, for the search of what the player can reach.
struct MoverStops {
    MoverStops(const sim::CollisionWorld& space, std::int32_t object);

    /// The middle of its top, at each end and each waypoint. None for an object without a movement.
    std::vector<sim::Vec> stops;
    /// From there to where a player stands beside it.
    double radius = 0;
    /// For one that can be ridden, the points round its stops that no wall parts from those.
    std::vector<sim::Vec> landings;
};

}  // namespace merlon
