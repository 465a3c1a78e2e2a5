#pragma once

#include <string_view>

#include "core/level/terrain.h"

namespace merlon {

/// One touch of a brush. It is strongest at its centre, and fades to nothing at its radius.
struct Dab {
    enum class Kind : std::uint8_t { Raise, Lower, Smooth, Flatten, Ramp, Noise, Paint, Unpaint };
    static constexpr std::array<std::string_view, 8> kKindNames{"raise", "lower", "smooth", "flatten",
                                                                "ramp",  "noise", "paint",  "unpaint"};
    static constexpr double kWidest = 32768;

    Kind kind = Kind::Raise;
    Point at;
    double radius = 256;
    /// From 0 to 1. At 1 a dab raises its centre by an eighth of its radius, or takes it all the way to where it is to
    /// be.
    double strength = 0.5;
    /// What is flattened to, and a ramp's height at `at`.
    double height = 0;
    /// A ramp's other end.
    Point to;
    double toHeight = 0;
    /// What is painted.
    std::size_t layer = 0;
};

/// Heights stay within half of `kHeightRange`, or where they were.
void sculpt(Terrain& terrain, const Dab& dab);

/// Smooth values from -1 to 1 that depend on the place alone, with features about 1 apart.
[[nodiscard]] double noiseAt(double x, double y);
/// A number from 0 up to 1 that depends on its arguments alone.
[[nodiscard]] double chanceOf(std::int64_t x, std::int64_t y, std::int64_t salt);

}  // namespace merlon
