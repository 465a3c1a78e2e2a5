#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// One tic of an entity that is not the player: its animation, its movement, and a monster's hunt.
void think(Play& play, Entity& entity);

}  // namespace merlon::sim
