#pragma once

#include <string>

#include "core/export/model/batches.h"
#include "core/scene/lightmap.h"
#include "core/scene/scene.h"

namespace merlon {

struct GlbOptions {
    double unitsPerMetre = kDefaultUnitsPerMetre;
    double terrainError = kDefaultTerrainError;
    /// Nodes have the name endings from which Godot makes collision shapes.
    bool collision = false;
    /// Objects' nodes go by `plainNodeName`.
    bool hasPlainNames = false;
    std::string copyright;
    /// The scene's, for a second set of coordinates and a picture; null for none.
    const Lightmap* light = nullptr;
};

/// Such as "Object 12 west gate": one that no other object has, and that Godot leaves as it is.
[[nodiscard]] std::string plainNodeName(const Level& level, ObjectId id);

/// Plain binary glTF with embedded textures and sector light as vertex colours. Each of the level's parts and objects
/// is a node whose `extras` say what it is, with its motion as an animation. Lights are `KHR_lights_punctual` too.
[[nodiscard]] std::string writeGlb(const Scene& scene, const GlbOptions& options = {});

}  // namespace merlon
