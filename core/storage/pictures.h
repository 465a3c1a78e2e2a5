#pragma once

#include "core/base/result.h"
#include "core/render/pictures.h"

namespace merlon {

struct PictureOptions {
    int width = 1280;
    int height = 720;
    /// Nothing for the plan.
    std::optional<Camera> camera;
    Rasteriser::Shading shading = Rasteriser::Shading::Pixel;
};

/// Writes a .png, or of the plan also an .svg.
Status savePicture(const std::string& path, const Scene& scene, const PictureOptions& options);

/// The model's icon as a PNG. It is kept in the cache folder, and drawn again once the model or a file that it
/// names has changed. Safe on any thread.
[[nodiscard]] std::string iconFor(const std::string& model, const Assets& assets, int side,
                                  const std::string& cacheFolder);

}  // namespace merlon
