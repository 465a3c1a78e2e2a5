#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/colour.h"
#include "core/geometry/bounds.h"

namespace merlon {

struct PointLight {
    Float3 position;
    float range;
    /// With its strength counted in.
    Float3 colour;

    bool operator==(const PointLight&) const = default;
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

    /// As the shaders take these two: whether it is outdoors is the lowest bit, and the fade is the rest.
    [[nodiscard]] std::uint32_t airBits() const { return fade.bits() << 1 | static_cast<std::uint32_t>(outdoors); }

    bool operator==(const Exposure&) const = default;
};

}  // namespace merlon
