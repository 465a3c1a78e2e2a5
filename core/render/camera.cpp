#include "core/render/camera.h"

#include <Eigen/Geometry>
#include <numbers>

namespace merlon {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// Its rows take an offset in the map to rightwards, upwards and forwards.
Eigen::Matrix3d axesOf(const Camera& camera) {
    Eigen::Matrix3d axes;
    axes << camera.right().transpose(), camera.up().transpose(), camera.forward().transpose();
    return axes;
}

}  // namespace

Vector3 Camera::forward() const {
    const double flat = std::cos(pitch * kRadiansPerDegree);
    return {flat * std::cos(yaw * kRadiansPerDegree), flat * std::sin(yaw * kRadiansPerDegree),
            std::sin(pitch * kRadiansPerDegree)};
}

Vector3 Camera::right() const { return {std::sin(yaw * kRadiansPerDegree), -std::cos(yaw * kRadiansPerDegree), 0}; }

Vector3 Camera::up() const { return right().cross(forward()); }

double Camera::halfWidth() const { return std::tan(kFieldOfView / 2 * kRadiansPerDegree) * std::min(1.0, aspect); }

Ray Camera::rayThrough(double x, double y) const {
    return {position, forward() + right() * x * halfWidth() + up() * y * halfHeight()};
}

Eigen::Matrix4d Camera::viewProjection() const {
    const Eigen::Affine3d view = Eigen::Affine3d(axesOf(*this)) * Eigen::Translation3d(-position);
    Eigen::Matrix4d projection;
    projection << 1 / halfWidth(), 0, 0, 0, 0, 1 / halfHeight(), 0, 0, 0, 0, 1, -2 * kNear, 0, 0, 1, 0;
    return projection * view.matrix();
}

bool Camera::maySee(const Bounds& bounds) const { return Frustum(*this).maySee(bounds); }

Frustum::Frustum(const Camera& camera) : eye_(camera.position) {
    for (int i = 0; i < 4; ++i) {
        const Vector3 outwards = (i < 2 ? camera.right() : camera.up()) * (i % 2 == 0 ? 1 : -1);
        inwards_.at(i) = camera.forward() * (i < 2 ? camera.halfWidth() : camera.halfHeight()) - outwards;
    }
}

bool Frustum::maySee(const Bounds& bounds) const {
    return std::all_of(inwards_.begin(), inwards_.end(), [&](const Vector3& normal) {
        return normal.dot(cornerOf(bounds, (normal.x() > 0) | (normal.y() > 0) << 1 | (normal.z() > 0) << 2) - eye_) >=
               0;
    });
}

void Camera::turn(double left, double upwards) {
    yaw = std::fmod(std::fmod(yaw + left, 360) + 360, 360);
    pitch = std::clamp(pitch + upwards, -90.0, 90.0);
}

void Camera::orbit(const Vector3& pivot, double left, double upwards) {
    const Vector3 seen = axesOf(*this) * (pivot - position);
    turn(left, upwards);
    position = pivot - axesOf(*this).transpose() * seen;
}

void Camera::frame(const Bounds& bounds) {
    if (bounds.empty()) return;
    const Vector3 centre = (cornerOf(bounds, 0) + cornerOf(bounds, 7)) / 2;
    constexpr double kMargin = 1.15;
    double away = 96;
    for (int corner = 0; corner < 8; ++corner) {
        const Vector3 seen = axesOf(*this) * (cornerOf(bounds, corner) - centre);
        away = std::max(
            away, kMargin * std::max(std::abs(seen.x()) / halfWidth(), std::abs(seen.y()) / halfHeight()) - seen.z());
    }
    position = centre - forward() * away;
}

}  // namespace merlon
