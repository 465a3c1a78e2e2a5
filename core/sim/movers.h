#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// Starts or stops the floors and ceilings of the action's sectors, or changes their textures. Returns whether it has
/// done anything.
bool startMovers(Play& play, const Action& action, bool byPlayer = true);

/// Ends whatever moves in the action's sectors.
void endMovers(Play& play, const Action& action);

/// Gives its sector the shifts and the look that it will have once that has ended, or for one that never does, that it
/// has at its start.
void settleMover(const Play& play, const Mover& mover, std::array<double, 2>& shifts, SectorState& sector);

/// One tic of them all. They carry, crush or give way to the entities, unless those are not to be minded.
void stepMovers(Play& play, bool mindsEntities);

}  // namespace merlon::sim
