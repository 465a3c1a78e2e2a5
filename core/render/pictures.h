#pragma once

#include "core/render/camera.h"
#include "core/render/plan_picture.h"
#include "core/render/rasteriser.h"
#include "core/scene/scene.h"

namespace merlon {

// Pictures made without a GPU. They only read, so any thread may make one.

/// What the 3D window shows of the level, without its markers and its grid.
[[nodiscard]] Image pictureFrom(const Scene& scene, const Lightmap& baked, Camera camera, int columns, int rows,
                                Rasteriser::Shading shading = Rasteriser::Shading::Pixel);

/// The floors and models from above, on a transparent ground.
[[nodiscard]] Image pictureFromAbove(const Scene& scene, const PlanView& view, int width, int height);

/// The model alone on a transparent ground, from above and in front. It is framed by its upright bounding cylinder, so
/// that it would fit however it were turned.
[[nodiscard]] Image iconOf(const ModelMesh& mesh, const Assets& assets, int side);

/// Likewise a whole level, such as a prefab. Its ceilings and nearer walls face away, and so leave its inside in sight.
[[nodiscard]] Image iconOf(const Scene& scene, int side);

/// The model from above, filling the picture from corner to corner of its bounds.
[[nodiscard]] Image topViewOf(const ModelMesh& mesh, Colour tint, const Assets& assets, int longestSide);

/// What lies behind a level that has no sky all round.
constexpr Colour kVoidColour = rgb(23, 25, 30);

}  // namespace merlon
