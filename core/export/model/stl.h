#pragma once

#include "core/export/model/batches.h"

namespace merlon {

/// The level and its models as binary STL, in metres and with z up.
[[nodiscard]] std::string writeStl(const Scene& scene, double unitsPerMetre, double terrainError);

}  // namespace merlon
