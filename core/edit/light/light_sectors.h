#pragma once

#include "core/base/result.h"
#include "core/game/definitions.h"
#include "core/topology/topology.h"

namespace merlon {

/// A lamp for an engine that has none.
struct SectorLamp {
    Point at;
    /// In the world. Without one it is half way up its sector.
    std::optional<double> height;
    double range = 256;
    /// What it adds to the light of the innermost ring.
    int light = 96;
    int rings = 3;
};

/// Draws rings round the lamp as far as it sees, and the edges of the shadows that walls cast, and makes each sector
/// brighter by a step for each ring that it is in. Fails where there is no sector.
[[nodiscard]] Result<Topology> castLight(const Topology& before, const SectorLamp& lamp);

/// Does that for each of the objects that has a light, which it then loses. One that is nothing else is deleted.
[[nodiscard]] Result<Topology> castLights(const Topology& before, const std::vector<ObjectId>& objects,
                                          const Definitions& definitions);

}  // namespace merlon
