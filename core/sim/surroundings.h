#pragma once

#include "core/sim/play.h"

// What sectors do to those who are in them.
namespace merlon::sim {

void stepScrollers(Play& play);

/// How far the floor that it stands on takes the entity in this tic, and for the player wind and currents too.
[[nodiscard]] Vec driftOf(Play& play, const Entity& entity);

/// Null unless the entity stands on a sector's own floor.
[[nodiscard]] const Sector* floorUnder(const Play& play, const Entity& entity);

/// What the effect of its sector does to the entity in this tic: damage, and secrets.
void feelEffect(Play& play, Entity& entity);

}  // namespace merlon::sim
