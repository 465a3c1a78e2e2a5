#include "core/tools/pointer.h"

namespace merlon {

Point Pointer::on(double height) const {
    if (inPlan) return planPoint(ray.origin);
    const double farthest = std::max(4096.0, 16 * std::abs(ray.origin.z() - height));
    return planPoint(ray.at(std::min(farthest, ray.toPlane(Plane::level(height)).value_or(farthest))));
}

double Pointer::heightOver(Point point) const {
    // Against the upright plane through the point that faces the eye.
    const Eigen::Vector2d toward = (lifted(point, 0) - ray.origin).head<2>();
    const double closing = std::max(toward.dot(ray.direction.head<2>()), 0.02 * toward.norm());
    return closing > 0 ? ray.at(toward.squaredNorm() / closing).z() : ray.origin.z();
}

Point Pointer::travelFrom(const Pointer& press) const {
    const Vector3 sight = press.position - press.ray.origin;
    constexpr double kFlattest = 0.3;
    const double least = kFlattest * sight.head<2>().norm();
    if (inPlan || std::abs(sight.z()) >= least) return on(press.position.z()) - press.on(press.position.z());
    // As if the point lay lower, so that moving the mouse up pushes it away.
    const double drop = least + sight.z();
    const auto lowered = [&](Pointer pointer) {
        pointer.ray.direction = pointer.ray.direction.normalized() * sight.norm() - Vector3(0, 0, drop);
        return pointer.on(press.position.z() - drop);
    };
    return lowered(*this) - lowered(press);
}

double Pointer::climbFrom(const Pointer& press) const {
    const Vector3 sight = press.position - press.ray.origin;
    constexpr double kSteepest = 0.8;
    if (std::abs(sight.z()) > kSteepest * sight.norm()) return (press.row - row) * pixel * sight.norm();
    return heightOver(planPoint(press.position)) - press.heightOver(planPoint(press.position));
}

Fixed Pointer::reachAt(Point point, double height) const {
    constexpr double kPixels = 8;
    return toFixed(kPixels * pixel * (inPlan ? 1 : (lifted(point, height) - ray.origin).norm() / ray.direction.norm()));
}

bool Pointer::hasLeft(const Pointer& press) const { return std::hypot(column - press.column, row - press.row) > 4; }

}  // namespace merlon
