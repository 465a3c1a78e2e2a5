#pragma once

#include "core/editor/workspace.h"

namespace merlon {

/// What the thing tool would place: the type that has been chosen for it, else one like the selected or the latest
/// thing. A level's first thing is its player start.
[[nodiscard]] Object nextThing(const Workspace& workspace);

/// Takes the tool in hand, with that type for its next thing.
void takeThingTool(Workspace& workspace, int type);

}  // namespace merlon
