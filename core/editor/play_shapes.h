#pragma once

#include "core/render/debug_draw.h"
#include "core/scene/scene.h"

namespace merlon {

/// What the selected objects and walls will do in play: paths, where a motion ends, what it opens, an actor's body,
/// sight and hearing, and how far a sound carries.
[[nodiscard]] DebugDraw playShapesOf(const Scene& scene, const Selection& selection);

}  // namespace merlon
