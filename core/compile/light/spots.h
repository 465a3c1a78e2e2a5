#pragma once

#include "core/compile/light/charts.h"
#include "core/compile/light/occluders.h"

namespace merlon::bake {

/// A place from which a texel's light is found. A texel that shows on both sides of a thin wall has one on each, and
/// takes the darker, so that no light leaks.
struct Spot {
    std::uint32_t texel = 0;
    Vec position;
    Vec normal;
    /// From here to the next texels. Zero where a wall is too near for rays to start from all over the texel.
    Vec across = Vec::Zero();
    Vec down = Vec::Zero();
    bool isOutdoors = false;
    float ownLight = 0;
};

struct Spots {
    /// In steps.
    TexelWindow window;
    /// Those of one place follow one another.
    std::vector<Spot> all;
    /// The model that they lie on, if it does not shadow itself.
    ObjectId ignored;
};

/// For every `step`-th texel of a surface's tile, or of its probes.
[[nodiscard]] Spots surfaceSpots(const Tile& tile, int step, const Occluders& occluders, const Topology& topology);
[[nodiscard]] Spots modelSpots(const Tile& tile);

[[nodiscard]] inline Vec facingOf(int number) { return Vec::Unit(number / 2) * (number % 2 == 0 ? 1.0F : -1.0F); }

}  // namespace merlon::bake
