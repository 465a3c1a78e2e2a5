#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// A standing monster looks and listens for the player.
void watch(Play& play, Entity& monster);

/// A hunting monster attacks, or takes a step towards its target.
void chase(Play& play, Entity& monster);

}  // namespace merlon::sim
