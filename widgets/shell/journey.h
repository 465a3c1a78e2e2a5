#pragma once

#include "widgets/shell/editor.h"

namespace merlon {

/// From now on, an exit of a project's level opens the level that it leads to, and the walk goes on there.
void followExits(Editor& editor);

}  // namespace merlon
