#pragma once

#include "core/export/model/glb_parts.h"
#include "core/scene/scene.h"

namespace merlon {

/// Adds the lamps and the sun as `KHR_lights_punctual`, with their intensities times that factor.
void addLights(tinygltf::Model& model, tinygltf::Scene& root, const Scene& scene, double unitsPerMetre, double factor);

}  // namespace merlon
