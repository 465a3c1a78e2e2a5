#pragma once

#include "core/export/game/materials.h"
#include "core/scene/lightmap.h"
#include "core/scene/scene.h"

namespace merlon {

/// Adds `still` and `moving`, the meshes of a level's walls and flats, and `grounds`, those of its terrains.
void packSurfaces(const Scene& scene, const Lightmap& light, const std::vector<Scene::Piece>& live, double terrainError,
                  Materials& materials, Blobs& blobs, Json& out);

}  // namespace merlon
