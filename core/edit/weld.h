#pragma once

#include "core/edit/draft.h"

namespace merlon {

/// Where the draft's reshaped walls are concerned: removes walls of no length, and makes one of vertices and one of
/// walls that coincide. The oldest stays. Whatever was squeezed flat between two walls is gone from their sides.
void weld(Draft& draft);

}  // namespace merlon
