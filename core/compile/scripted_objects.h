#pragma once

#include "core/compile/own_cast.h"

namespace merlon {

/// Adds the objects that have scripts to the world, and a cue for all that those can name.
void addScriptedObjects(WorldDraft& draft, OwnCast& cast);

}  // namespace merlon
