#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// Sets the light of the action's sectors, or has it go on changing.
void startLamps(Play& play, const Action& action);
void stepLamps(Play& play);

}  // namespace merlon::sim
