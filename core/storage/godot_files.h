#pragma once

#include "core/export/model/glb.h"
#include "core/formats/warnings.h"

namespace merlon {

/// Writes the `.tscn`, and beside it its model and its sky. The scripts and a `project.godot` are written only where
/// they are missing, since the user may have changed them. Returns what the scene does not do.
[[nodiscard]] Result<Warnings> exportGodotScene(const std::string& path, const Scene& scene, const GlbOptions& options);

}  // namespace merlon
