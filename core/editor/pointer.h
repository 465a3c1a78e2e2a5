#pragma once

#include <optional>

#include "core/geometry/ray.h"
#include "core/level/selection.h"

namespace merlon {

struct Modifiers {
    bool shift = false;
    bool control = false;
    /// The axis whose key is held: 0 for X to 2 for Z.
    std::optional<int> axis;
    /// S is held.
    bool scale = false;
};

/// Where the mouse points, in either window. In the plan its ray runs straight down.
struct Pointer {
    Ray ray;
    bool inPlan = true;
    Modifiers modifiers;
    /// On the screen.
    double column = 0;
    double row = 0;
    /// The size of a pixel in map units; in 3D, one unit along the ray.
    double pixel = 1;

    /// What it points at, and where. With nothing there, the position is on the ground.
    std::optional<Item> item;
    Vector3 position = Vector3::Zero();

    /// Where the ray meets the level plane at that height. Near the horizon the point is held within sight.
    [[nodiscard]] Point on(double height) const;
    /// The height at which the ray passes the upright line through a point. Not for the plan.
    [[nodiscard]] double heightOver(Point point) const;
    /// How far across the plan, and how far up, it has dragged the point that was pressed. That point stays under the
    /// pointer, except where the view is so flat, or so steep, that it would fly off.
    [[nodiscard]] Point travelFrom(const Pointer& press) const;
    [[nodiscard]] double climbFrom(const Pointer& press) const;
    /// How far a few pixels are at that point: the distance within which things snap and are picked.
    [[nodiscard]] Fixed reachAt(Point point, double height) const;
    /// Whether it has moved far enough from a press for that to be a drag and not a click.
    [[nodiscard]] bool hasLeft(const Pointer& press) const;
};

}  // namespace merlon
