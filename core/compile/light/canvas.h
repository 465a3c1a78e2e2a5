#pragma once

#include "core/compile/light/spots.h"

namespace merlon::bake {

/// The light that has been found at each of a tile's spots, in layers by style.
class Canvas {
public:
    /// The spots must outlive it.
    explicit Canvas(const Spots& spots);

    /// The shutters join any that the style has.
    void add(std::size_t spot, LightStyle style, const Shutters& shutters, const Light& light);
    void setOpenness(std::size_t spot, float openness) { openness_[spot] = openness; }

    /// A texel without a spot gets the light of the nearest that has one. Without any spots it has no layers.
    [[nodiscard]] BakedTilePtr tile(int facings) const;

private:
    const Spots& spots_;
    std::vector<std::pair<LightStyle, std::vector<Light>>> layers_;
    std::vector<float> openness_;
};

/// The two as one, with no more layers than a shader should loop over. The second may be null, or of an earlier window.
[[nodiscard]] BakedTilePtr finishedTile(const Chart& chart, const BakedTile& direct, const BakedTile* gathered);

}  // namespace merlon::bake
