#pragma once

#include "core/scene/scene.h"

namespace merlon {

/// Freedoom 2 MAP12, with its textures decoded.
[[nodiscard]] const Scene& map12();

}  // namespace merlon
