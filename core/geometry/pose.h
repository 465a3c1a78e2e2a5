#pragma once

#include "core/geometry/ray.h"

namespace merlon {

using Matrix3 = Eigen::Matrix3d;

/// Where something stands: scaled along its own axes, then turned, then moved. Its front is its x axis.
struct Pose {
    Vector3 position = Vector3::Zero();
    Matrix3 rotation = Matrix3::Identity();
    Vector3 scale = Vector3::Ones();

    [[nodiscard]] Vector3 toWorld(const Vector3& point) const {
        return position + rotation * scale.cwiseProduct(point);
    }
    [[nodiscard]] Vector3 toLocal(const Vector3& point) const {
        return (rotation.transpose() * (point - position)).cwiseQuotient(scale);
    }
    [[nodiscard]] Vector3 normalToWorld(const Vector3& normal) const {
        return (rotation * normal.cwiseQuotient(scale)).normalized();
    }
    /// Distances along it stay as they are.
    [[nodiscard]] Ray toLocal(const Ray& ray) const {
        return {toLocal(ray.origin), (rotation.transpose() * ray.direction).cwiseQuotient(scale)};
    }
    [[nodiscard]] Bounds toWorld(const Bounds& bounds) const;

    /// Where this comes to be when what it hangs on goes from one pose to another. It is never sheared.
    [[nodiscard]] Pose carried(const Pose& from, const Pose& to) const;
    bool operator==(const Pose&) const = default;
};

/// In degrees: about z, then raising the front, then leaning to the right.
struct Angles {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
};

[[nodiscard]] Matrix3 rotationOf(const Angles& angles);
/// To a millionth of a degree; the yaw is from 0 up to 360.
[[nodiscard]] Angles anglesOf(const Matrix3& rotation);
/// Anticlockwise, seen from the tip of the axis.
[[nodiscard]] Matrix3 rotationAbout(const Vector3& axis, double degrees);
[[nodiscard]] Vector3 crossed(const Vector3& a, const Vector3& b);

}  // namespace merlon
