#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/colour.h"
#include "core/base/light_styles.h"
#include "core/geometry/bounds.h"

namespace merlon {

struct PointLight {
    Float3 position;
    float range;
    /// With its strength counted in.
    Float3 colour;
    /// Of a spotlight's cone: its middle, and the cosine of the angle from there to its edge, which is -1 for none.
    Float3 direction{0, 0, -1};
    float edge = -1;
    /// The radius of the ball that it shines from.
    float softness = 0;
    /// Its shutters are not filled in.
    LightStyle style{};
    /// A game may move it, or leave it out for its skill. See `CarriedLamp`.
    bool isCarried = false;

    [[nodiscard]] CarriedLamp carried() const { return {position, range, colour, edge, direction}; }

    /// The share of its colour that comes to a point that far away, with that cosine to the middle of its cone.
    [[nodiscard]] float falloff(float distance, float cosine) const {
        const float left = std::max(0.0F, 1 - distance / range);
        return left * left * (edge <= -1 ? 1 : std::clamp(2 * (cosine - edge) / (1 - edge), 0.0F, 1.0F));
    }
    auto operator<=>(const PointLight&) const = default;
};

/// Names a part of the baked light. It stays the same while what it belongs to is edited.
struct ChartKey {
    enum class Kind : std::uint8_t {
        None,
        /// One side of a wall, with all its tiers and the edges of any slabs there. `part` is the facing.
        Wall,
        /// Of a sector or a slab. `part` tells floor, ceiling and roof apart, and up from down.
        Flat,
        /// The space round one model that stands still.
        Model,
        /// The space over a sector's floors, for what moves there.
        Probes,
    };

    Kind kind = Kind::None;
    std::uint32_t id = 0;
    std::uint8_t part = 0;
    /// Charts that differ only in this are a chain, and the last that has light for a point gives it. So probes go up
    /// storey by storey, and a vast floor has a fine chart here and there over its coarse one.
    std::uint16_t rank = 0;

    [[nodiscard]] static ChartKey probesOf(std::uint32_t sector) { return {Kind::Probes, sector}; }
    /// Terrain has the chart of its sector's floor.
    [[nodiscard]] static ChartKey floorOf(std::uint32_t sector) { return {Kind::Flat, sector}; }
    auto operator<=>(const ChartKey&) const = default;
};

/// A sector's own fog, in the 23 bits that the shaders have room for: six for each part of its colour, from red down,
/// and then five for its density.
class Fade {
public:
    Fade() = default;
    /// The density is GZDoom's: at 64, fog leaves 1/e of what is 1,000 units away.
    Fade(Colour colour, double density)
        : bits_(redOf(colour) >> 2 << 17 | greenOf(colour) >> 2 << 11 | blueOf(colour) >> 2 << 5 |
                static_cast<unsigned>(std::clamp(density / 8 + 0.5, 0.0, 31.0))) {}

    [[nodiscard]] std::uint32_t bits() const { return bits_; }
    /// From 0 to 1 each.
    [[nodiscard]] Float3 colour() const {
        const auto part = [&](int shift) { return static_cast<float>(bits_ >> shift & 63) / 63; };
        return {part(17), part(11), part(5)};
    }
    /// The share of a surface that shows through that much of it.
    [[nodiscard]] float clearnessAt(float distance) const {
        return std::exp(-distance * static_cast<float>(bits_ & 31) / 8000);
    }
    bool operator==(const Fade&) const = default;

private:
    std::uint32_t bits_ = 0;
};

/// How a surface takes the light.
struct Exposure {
    /// Its sector's, from 0 to 255.
    int light = 255;
    bool outdoors = false;
    /// Models are shaded by their slope too, so that they have a shape in even light.
    bool relief = false;
    Fade fade;
    /// Its number in the lightmap; 0 for none.
    std::int32_t chart = 0;

    /// As the shaders take these two: whether it is outdoors is the lowest bit, and the fade is the rest.
    [[nodiscard]] std::uint32_t airBits() const { return fade.bits() << 1 | static_cast<std::uint32_t>(outdoors); }

    bool operator==(const Exposure&) const = default;
};

}  // namespace merlon
