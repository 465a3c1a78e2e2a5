#pragma once

#include <map>

#include "core/export/game/blobs.h"
#include "core/formats/refusal.h"
#include "core/render/atlas.h"
#include "core/scene/mesh.h"

namespace merlon {

/// The ways that one level's surfaces look, by number, and the atlas of their textures.
class Materials {
public:
    /// Thrown when the atlas has no more room.
    struct Full : std::exception {};

    explicit Materials(int largest) { atlas_.clear(largest); }

    /// Null is plain colour.
    std::int32_t numberOf(const Texture* texture, Patch::Look look = Patch::Look::Solid, float opacity = 1,
                          Colour tint = rgb(255, 255, 255)) {
        const auto [known, isNew] = numbers_.try_emplace({texture, packedLook(look, opacity), tint}, entries_.size());
        if (!isNew) return known->second;
        const std::optional<Atlas::Place> place = texture ? atlas_.reserve(*texture) : Atlas::Place{};
        if (!place) throw Full();
        if (texture) cells_[{place->x, place->y}] = texture;
        const auto [x, y, width, height] = place->packed();
        entries_.push_back(jsonNumbers({x, y, width, height, packedLook(look, opacity), redOf(tint) / 255.0,
                                        greenOf(tint) / 255.0, blueOf(tint) / 255.0}));
        return known->second;
    }

    [[nodiscard]] Json json() const { return entries_; }
    /// Each texture is a picture of its own there, so that the levels of a game share it.
    [[nodiscard]] Json atlas(Blobs& blobs) const;

private:
    Atlas atlas_;
    std::map<std::tuple<const Texture*, float, Colour>, std::int32_t> numbers_;
    std::vector<Json> entries_;
    /// By the left and top of their places in the atlas.
    std::map<std::pair<int, int>, const Texture*> cells_;
};

/// In steps of 1 over `perUnit`.
[[nodiscard]] inline std::int32_t quantised(double value, double perUnit) {
    return std::isfinite(value) ? static_cast<std::int32_t>(std::clamp(std::round(value * perUnit), -2e9, 2e9)) : 0;
}
/// A byte for each axis, from -127 to 127.
[[nodiscard]] inline std::int32_t packedNormal(const Float3& normal) {
    return (quantised(normal[0], 127) & 255) | (quantised(normal[1], 127) & 255) << 8 |
           (quantised(normal[2], 127) & 255) << 16;
}
constexpr double kStepsToAUnit = 64;
constexpr double kStepsToARepeat = 4096;

}  // namespace merlon
