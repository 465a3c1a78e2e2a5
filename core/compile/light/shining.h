#pragma once

#include "core/compile/light/canvas.h"
#include "core/compile/light/plan_index.h"

// The light on one tile. It depends only on what lies within reach of the tile, and never on any order or chance, which
// is why a tile that an edit cannot have changed may be kept.
namespace merlon::bake {

/// All that a tile is lit from. Nothing changes it while tiles are being baked.
struct Surroundings {
    const Settings& settings;
    const Topology& topology;
    const Occluders& occluders;
    const PlanIndex<const Lamp>& lamps;
    const std::map<ChartKey, Chart>& charts;
};

/// How far rays look for light that has bounced, and for the sky.
constexpr float kGatherReach = 384;
/// How far they go towards the sun, and the sun's radius at a distance of 1.
constexpr float kSunReach = 1 << 17;
constexpr float kSunRadius = 0.015F;

[[nodiscard]] Spots spotsOf(const Tile& tile, int step, const Surroundings& around);

/// Straight from the lamps and the sun.
[[nodiscard]] BakedTilePtr directLightOn(const Tile& tile, const Surroundings& around);
/// From the sky, and from the direct light of other tiles, with how open each texel lies.
[[nodiscard]] BakedTilePtr gatheredLightOn(const Tile& tile, const Surroundings& around);

[[nodiscard]] Bounds reachOf(const Lamp& lamp);
[[nodiscard]] bool reaches(const Lamp& lamp, const Bounds& bounds);

}  // namespace merlon::bake
