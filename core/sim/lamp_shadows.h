#pragma once

#include <functional>
#include <map>

#include "core/base/light_styles.h"
#include "core/sim/shadow_cube.h"

namespace merlon::sim {

/// One that can be told from the others in every tic.
struct NumberedLamp : CarriedLamp {
    std::int32_t number = 0;
};

/// Keeps the light of lamps that have left their baked places from passing walls, floors, ceilings, slabs and models.
///
/// Each such lamp has a `ShadowCube` as its map. `clearOfWalls` in resources/shaders/shading.glsl reads it.
class LampShadows {
public:
    static constexpr int kEntriesInAMap = ShadowCube::kRays / 4;
    /// So a crowd of lamps costs no more time than these. The shadows of each are then a little late.
    static constexpr int kMostTracedInATic = 3;
    /// Likewise for a heap of models, in the boxes and triangles that rays try. Once a tic's maps have come to the
    /// second number, the next map waits.
    static constexpr std::size_t kMostTriesForAMap = 500'000;
    static constexpr std::size_t kTriesThatEndATic = 100'000;

    /// It is asked only when there is a map to trace.
    using Screens = std::function<std::vector<Screen>()>;

    /// Traces the maps that are most out of date, and tells each lamp of its own. They count from `firstEntry`.
    void update(std::vector<NumberedLamp>& lamps, const CollisionWorld& space, const Screens& screens, std::int32_t tic,
                std::size_t firstEntry);
    /// All those maps.
    [[nodiscard]] const std::vector<std::array<float, 4>>& entries() const { return entries_; }

private:
    struct Map {
        std::array<float, 3> origin{};
        /// When it was traced.
        std::int32_t tic = 0;
        std::vector<std::array<float, 4>> entries;
    };

    void traceOldest(const std::vector<NumberedLamp>& lamps, const CollisionWorld& space, const Screens& screens,
                     std::int32_t tic);

    /// By the lamp's number.
    std::map<std::int32_t, Map> maps_;
    std::int32_t tracedIn_ = kNone;
    std::vector<std::array<float, 4>> entries_;
};

}  // namespace merlon::sim
