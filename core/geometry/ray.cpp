#include "core/geometry/ray.h"

#include <Eigen/Geometry>

namespace merlon {

std::optional<double> Ray::toPlane(const Plane& plane) const {
    const Vector3 normal(plane.a, plane.b, plane.c);
    const double distance = -(normal.dot(origin) + plane.d) / normal.dot(direction);
    return std::isfinite(distance) && distance >= 0 ? std::optional(distance) : std::nullopt;
}

std::optional<double> Ray::toBox(const Vector3& low, const Vector3& high) const {
    double enter = 0;
    double leave = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < low[axis] || origin[axis] > high[axis]) return std::nullopt;
            continue;
        }
        const double toLow = (low[axis] - origin[axis]) / direction[axis];
        const double toHigh = (high[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(toLow, toHigh));
        leave = std::min(leave, std::max(toLow, toHigh));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

std::optional<Ray::TriangleHit> Ray::toTriangle(const Vector3& a, const Vector3& b, const Vector3& c) const {
    const Vector3 normal = (b - a).cross(c - a);
    const double facing = -normal.dot(direction);
    if (facing <= 0) return std::nullopt;
    const Vector3 sweep = (origin - a).cross(direction);
    const TriangleHit hit{normal.dot(origin - a) / facing, (c - a).dot(sweep) / facing, -(b - a).dot(sweep) / facing};
    // Rounding must not let a ray slip between two triangles that share an edge.
    constexpr double kSeam = 1e-9;
    const bool inside = hit.towardB >= -kSeam && hit.towardC >= -kSeam && hit.towardB + hit.towardC <= 1 + kSeam;
    return inside && hit.distance >= 0 ? std::optional(hit) : std::nullopt;
}

}  // namespace merlon
