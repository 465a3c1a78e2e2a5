#pragma once

#include <Eigen/Core>
#include <optional>

#include "core/geometry/bounds.h"
#include "core/geometry/plane.h"

namespace merlon {

/// In map units and axes: x east, y north, z up.
using Vector3 = Eigen::Vector3d;

[[nodiscard]] inline Vector3 lifted(Point point, double height) { return {toUnits(point.x), toUnits(point.y), height}; }
[[nodiscard]] inline Point planPoint(const Vector3& position) { return pointAt(position.x(), position.y()); }

[[nodiscard]] inline Vector3 vectorOf(const Float3& floats) { return {floats[0], floats[1], floats[2]}; }
[[nodiscard]] inline Float3 floatsOf(const Vector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}
/// The bits of `corner` choose the high side along x, y and z.
[[nodiscard]] inline Vector3 cornerOf(const Bounds& bounds, int corner) {
    return {(corner & 1 ? bounds.high : bounds.low)[0], (corner & 2 ? bounds.high : bounds.low)[1],
            (corner & 4 ? bounds.high : bounds.low)[2]};
}
[[nodiscard]] inline Vector3 centreOf(const Bounds& bounds) {
    return (vectorOf(bounds.low) + vectorOf(bounds.high)) / 2;
}

/// Distances along a ray are in lengths of its direction, and never negative.
struct Ray {
    Vector3 origin = Vector3::Zero();
    Vector3 direction = Vector3::UnitX();

    [[nodiscard]] Vector3 at(double distance) const { return origin + distance * direction; }
    [[nodiscard]] std::optional<double> toPlane(const Plane& plane) const;
    /// Where it enters the box; 0 from inside.
    [[nodiscard]] std::optional<double> toBox(const Vector3& low, const Vector3& high) const;

    struct TriangleHit {
        double distance;
        /// How much of the second and third corner is in the point.
        double towardB;
        double towardC;
    };
    /// Only from the side on which the corners run anticlockwise.
    [[nodiscard]] std::optional<TriangleHit> toTriangle(const Vector3& a, const Vector3& b, const Vector3& c) const;
};

}  // namespace merlon
