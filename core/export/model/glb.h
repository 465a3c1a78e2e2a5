#pragma once

#include <string>

#include "core/export/model/batches.h"
#include "core/scene/scene.h"

namespace merlon {

/// Plain binary glTF with embedded textures and sector light as vertex colours. Each of the level's parts and objects
/// is a node whose `extras` say what it is, with its motion as an animation. Lights are `KHR_lights_punctual` too. With
/// `collision`, nodes have the name endings from which Godot makes collision shapes.
[[nodiscard]] std::string writeGlb(const Scene& scene, double unitsPerMetre, double terrainError = kDefaultTerrainError,
                                   bool collision = false, const std::string& copyright = {});

}  // namespace merlon
