#pragma once

#include "core/render/plan_picture.h"

namespace merlon {

// The whole plan as a drawing of that many pixels.

/// The view that fits all of the scene into the picture.
[[nodiscard]] PlanView fittedView(const Scene& scene, int width, int height);

/// Floors and models as the 3D view shades them, under walls and things.
[[nodiscard]] Image planImage(const Scene& scene, int width, int height);

/// Each floor and model in its mean colour, under walls and things.
[[nodiscard]] std::string planSvg(const Scene& scene, int width, int height);

}  // namespace merlon
