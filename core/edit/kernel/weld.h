#pragma once

#include "core/edit/kernel/draft.h"

namespace merlon {

/// Where the draft's reshaped walls are concerned: removes walls of no length, and makes one of vertices and one of
/// walls that coincide. Whatever was squeezed flat between two walls is gone from their sides.
///
/// The oldest wall stays, and gains the others' flags, ids and keys. It takes over an action together with the way that
/// its wall faced. A wall holds only one action, so welding fails rather than lose a second.
Status weld(Draft& draft);

}  // namespace merlon
