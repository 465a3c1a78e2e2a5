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

Fixed Pointer::reachAt(Point point, double height) const {
    constexpr double kPixels = 8;
    return toFixed(kPixels * pixel * (inPlan ? 1 : (lifted(point, height) - ray.origin).norm() / ray.direction.norm()));
}

bool Pointer::hasLeft(const Pointer& press) const { return std::hypot(column - press.column, row - press.row) > 4; }

}  // namespace merlon
