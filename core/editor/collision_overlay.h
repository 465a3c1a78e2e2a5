#pragma once

#include "core/compile/reach.h"
#include "core/render/debug_draw.h"

namespace merlon {

/// The reachable floors tinted green, and each obstacle as a line in the colour of its kind.
[[nodiscard]] DebugDraw collisionOverlayOf(const Reach& reach, const Topology& topology);

}  // namespace merlon
