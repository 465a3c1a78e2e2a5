#pragma once

#include "core/sim/collision_world.h"
#include "core/sim/screen_shapes.h"

namespace merlon::sim {

/// A model that stops the light of lamps, where it is now.
struct Screen {
    /// A model this near to a lamp is its housing, and stops none of its light.
    static constexpr float kHousing = 12;

    /// From the model to the world.
    Transform place;
    /// Round its origin, of all its corners.
    double reach = 0;
    const ScreenShapes* shapes = nullptr;
    /// Its own among those.
    std::int32_t root = 0;
    /// The number of the lamp that it lets through, since that is its own.
    std::int32_t lamp = kNone;
};

/// How far the light of one lamp gets, along rays through the faces of a cube.
class ShadowCube {
public:
    /// The rays along a side of each face. The outermost run through the cube's edges, so that the faces meet.
    static constexpr int kSide = 16;
    /// The faces go +x, -x, +y, -y, +z, -z. A face's columns run along the next axis after its own, and its rows along
    /// the last.
    static constexpr int kRays = 6 * kSide * kSide;

    /// As walls, floors, ceilings, slabs and terrain leave it.
    ShadowCube(const Vec& origin, float range, const CollisionWorld& space);

    /// Adds their shadows, first of those that look largest from the lamp, until its rays have tried that many boxes
    /// and triangles. Returns how many they have.
    std::size_t addShadowsOf(const std::vector<Screen>& screens, std::int32_t lamp, std::size_t mostTries);

    /// The rays' distances, four to an entry.
    [[nodiscard]] std::vector<std::array<float, 4>> entries() const;

private:
    std::size_t addShadowOf(const Screen& screen, std::size_t mostTries);

    Vec origin_;
    float range_;
    std::array<float, kRays> distances_{};
};

}  // namespace merlon::sim
