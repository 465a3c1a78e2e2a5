#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// A standing actor looks and listens, or sets out on its path.
void watch(Play& play, Entity& monster);

/// A walking actor attacks, or takes a step after its target, away from that, or along its path.
void chase(Play& play, Entity& monster);

/// One that is spoken to stops for a while, unless it is fighting.
void turnToPlayer(Play& play, Entity& monster);

}  // namespace merlon::sim
