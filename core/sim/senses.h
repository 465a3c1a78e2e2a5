#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// Has it look and listen. Returns whether it has found someone to chase, flee or follow, who is then its target.
bool lookOut(Play& play, Entity& monster);

}  // namespace merlon::sim
