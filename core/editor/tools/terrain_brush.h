#pragma once

#include "core/edit/terrain/landscape.h"
#include "core/editor/gesture.h"

namespace merlon {

class Workbench;

/// What the brush tool does.
struct TerrainBrush {
    enum class Kind : std::uint8_t { Raise, Lower, Smooth, Flatten, Ramp, Noise, Paint, Scatter };
    Kind kind = Kind::Raise;
    double radius = 256;
    /// From 0 to 1.
    double strength = 0.5;
    /// What is painted.
    std::size_t layer = 1;
    /// What is scattered, and how far apart.
    Object object;
    double spacing = 192;
};

/// One stroke, which is one undo step. Shift turns it round: it lowers, takes paint off, or removes objects.
[[nodiscard]] GesturePtr brushGesture(const Workbench& bench, const Pointer& press);
/// The brush's ring on the ground under the pointer.
[[nodiscard]] Overlay brushOverlay(const Workbench& bench, const Pointer& pointer);

/// Where the ray first meets a terrain as it was before any levelling, whichever sector lies there.
[[nodiscard]] std::optional<Vector3> naturalGroundUnder(const Level& level, const Ray& ray);

}  // namespace merlon
