#pragma once

#include "core/scene/lightmap.h"
#include "core/scene/scene.h"

namespace merlon {

/// The baked light of a level's walls, floors and terrain as it is built, in one picture in which each chart is a
/// rectangle, for a program that finds light by a vertex's coordinates. Colour is half the light; alpha is how much of
/// the sector's light gets there.
class LightSheet {
public:
    LightSheet(const Scene& scene, const Lightmap& lightmap);

    [[nodiscard]] const Image& image() const { return image_; }
    /// A surface without light gets a texel that has none.
    [[nodiscard]] std::array<float, 2> coordinatesOf(const ChartKey& key, const Float3& position) const;

private:
    struct Place {
        const BakedChart* chart;
        /// Of a flat surface, or else the terrain.
        Float3 normal;
        const Terrain* ground;
        /// Its first and last texel on its lattice, and where the first is in the picture.
        Eigen::Array2i first;
        Eigen::Array2i last;
        Eigen::Array2i corner;
    };

    void pack();
    void paint(const Place& place, const Eigen::Array3f& sun, const Vector3& toSun);

    std::map<ChartKey, Place> places_;
    Image image_;
};

}  // namespace merlon
