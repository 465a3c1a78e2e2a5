#pragma once

#include <string>
#include <vector>

#include "core/export/model/batches.h"
#include "core/scene/scene.h"

namespace merlon {

struct ObjFiles {
    std::string obj;
    /// The material library and the textures, each named by its path from the OBJ's folder.
    std::vector<Lump> companions;
};

/// `stem` is the OBJ's file name without its extension; its companions are named after it.
[[nodiscard]] ObjFiles writeObj(const Scene& scene, double unitsPerMetre, std::string stem,
                                double terrainError = kDefaultTerrainError);

}  // namespace merlon
