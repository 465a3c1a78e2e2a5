#pragma once

#include "core/formats/pak/materials.h"
#include "core/play/world.h"
#include "core/scene/scene.h"

namespace merlon {

/// Adds `still` and `moving`, the meshes of a level's walls and flats, and `grounds`, those of its terrains.
void packSurfaces(const Scene& scene, const play::World& world, double terrainError, Materials& materials, Blobs& blobs,
                  JsonLine& out);

}  // namespace merlon
