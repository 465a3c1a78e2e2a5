#pragma once

#include "core/sim/play.h"

// The player's movement.
namespace merlon::sim {

/// The velocity, in the plan, that the player's efforts come to after one more tic.
[[nodiscard]] Vec velocityFor(const Play& play, const Input& input);

/// Moves the player for a tic at that velocity: along walls, up steps, through the air or through water.
void walk(Play& play, const Input& input, const Vec& velocity);

}  // namespace merlon::sim
