#include "core/editor/pointer.h"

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
    if (inPlan) return on(0) - press.on(0);
    const Vector3 sight = press.position - press.ray.origin;
    const double pressRange = sight.head<2>().norm();
    const double across = std::max(1e-9, ray.direction.head<2>().norm());
    const double rise = std::clamp(ray.direction.z() / across, -1e9, 1e9);
    // Flatter than this, about 4.6 degrees, a pixel covers too much ground.
    constexpr double kFlattest = 0.08;
    double range = 0;
    if (std::abs(sight.z()) < kFlattest * pressRange) {
        range = pressRange * std::exp(3 * std::clamp(rise - sight.z() / pressRange, -1.0, 0.5));
    } else if (const double slope = rise * std::copysign(1, sight.z()); slope >= kFlattest) {
        range = std::abs(sight.z()) / slope;
    } else {
        // It goes on at the same speed at first, and then settles to one that follows the depth at which it was
        // grabbed.
        const double beyond = std::min(1.0, kFlattest - slope);
        range = std::abs(sight.z()) / kFlattest * (2 - std::exp(-beyond / kFlattest)) + pressRange * beyond * beyond;
    }
    const Eigen::Vector2d travel =
        ray.origin.head<2>() + ray.direction.head<2>() / across * range - press.position.head<2>();
    return pointAt(travel.x(), travel.y());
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
