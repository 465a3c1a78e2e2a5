#pragma once

#include <map>

#include "core/base/light_styles.h"
#include "core/sim/collision_world.h"

namespace merlon::sim {

/// One that can be told from the others in every tic.
struct NumberedLamp : CarriedLamp {
    std::int32_t number = 0;
};

/// Keeps the light of lamps that have left their baked places from passing walls, floors, ceilings and slabs.
///
/// Each such lamp has a small cube map of how far its light gets. `clearOfWalls` in resources/shaders/shading.glsl
/// reads it.
class LampShadows {
public:
    /// The rays along a side of each face. The outermost run through the cube's edges, so that the faces meet.
    static constexpr int kSide = 16;
    /// Of four distances each. The faces go +x, -x, +y, -y, +z, -z. A face's columns run along the next axis after its
    /// own, and its rows along the last.
    static constexpr int kEntriesInAMap = 6 * kSide * kSide / 4;
    /// So a crowd of lamps costs no more time than these. The shadows of each are then a little late.
    static constexpr int kMostTracedInATic = 3;

    /// Traces the maps that are most out of date, and tells each lamp of its own. They count from `firstEntry`.
    void update(std::vector<NumberedLamp>& lamps, const CollisionWorld& space, std::int32_t tic,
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

    void traceOldest(const std::vector<NumberedLamp>& lamps, const CollisionWorld& space, std::int32_t tic);

    /// By the lamp's number.
    std::map<std::int32_t, Map> maps_;
    std::int32_t tracedIn_ = kNone;
    std::vector<std::array<float, 4>> entries_;
};

}  // namespace merlon::sim
