#include "core/geometry/pose.h"

#include <Eigen/Geometry>
#include <numbers>

namespace merlon {

Bounds Pose::toWorld(const Bounds& bounds) const {
    Bounds world;
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner)
        world.add(floatsOf(toWorld(cornerOf(bounds, corner))));
    return world;
}

Pose Pose::carried(const Pose& from, const Pose& to) const {
    const Matrix3 own = from.rotation.transpose() * rotation;
    const Vector3 growth = (to.scale.cwiseQuotient(from.scale).asDiagonal() * own).colwise().norm();
    return {to.toWorld(from.toLocal(position)), to.rotation * own, scale.cwiseProduct(growth)};
}

Matrix3 rotationAbout(const Vector3& axis, double degrees) {
    const Matrix3 turn =
        Eigen::AngleAxisd(std::fmod(degrees, 360) * std::numbers::pi / 180, axis.normalized()).toRotationMatrix();
    // Quarter turns come out exact, so that tiles meet.
    return turn.unaryExpr([](double term) { return std::abs(term) < 1e-15 ? 0 : term; });
}

Matrix3 rotationOf(const Angles& angles) {
    Matrix3 yaw = rotationAbout(Vector3::UnitZ(), angles.yaw);
    if (angles.pitch == 0 && angles.roll == 0) return yaw;
    return yaw * rotationAbout(Vector3::UnitY(), -angles.pitch) * rotationAbout(Vector3::UnitX(), angles.roll);
}

Angles anglesOf(const Matrix3& r) {
    const auto degrees = [](double y, double x) {
        return std::round(std::atan2(y, x) * 180e6 / std::numbers::pi) / 1e6 + 0.0;
    };
    const double level = std::hypot(r(0, 0), r(1, 0));
    // Pointing straight up or down, yaw and roll are one and the same turn.
    const bool upright = level < 1e-8;
    const double yaw = upright ? degrees(-r(0, 1), r(1, 1)) : degrees(r(1, 0), r(0, 0));
    return {yaw < 0 ? yaw + 360 : yaw, degrees(r(2, 0), level), upright ? 0 : degrees(r(2, 1), r(2, 2))};
}

Vector3 crossed(const Vector3& a, const Vector3& b) { return a.cross(b); }

}  // namespace merlon
