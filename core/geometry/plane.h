#pragma once

#include "core/geometry/point.h"

namespace merlon {

/// The points where a·x + b·y + c·z + d = 0, in map units. It is never vertical: c is not 0.
struct Plane {
    double a = 0;
    double b = 0;
    double c = 1;
    double d = 0;

    static Plane level(double height) { return {0, 0, 1, -height}; }

    [[nodiscard]] bool isLevel() const { return a == 0 && b == 0; }
    [[nodiscard]] double heightAt(double x, double y) const { return -(a * x + b * y + d) / c; }
    [[nodiscard]] double heightAt(Point point) const { return heightAt(toUnits(point.x), toUnits(point.y)); }
    [[nodiscard]] Plane raised(double by) const { return {a, b, c, d - c * by}; }
    /// The same plane with a normal of length 1 that points up or down, as ZDoom wants for floors and ceilings.
    [[nodiscard]] Plane facing(bool up) const {
        const double unit = std::copysign(1 / std::hypot(a, b, c), up ? c : -c);
        return {a * unit + 0.0, b * unit + 0.0, c * unit, d * unit + 0.0};
    }
    bool operator==(const Plane&) const = default;
};

}  // namespace merlon
