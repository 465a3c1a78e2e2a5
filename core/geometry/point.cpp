#include "core/geometry/point.h"

#include <numbers>

#include "core/base/text.h"

namespace merlon {

std::optional<Point> checkedPoint(double x, double y) {
    if (std::abs(x) <= kCoordinateRange && std::abs(y) <= kCoordinateRange) return Point{toFixed(x), toFixed(y)};
    return std::nullopt;
}

Point pointAt(double x, double y) {
    const auto held = [](double units) {
        return std::isnan(units) ? 0 : toFixed(std::clamp<double>(units, -kCoordinateRange, kCoordinateRange));
    };
    return {held(x), held(y)};
}

bool inRange(Point point) { return Box::around({}, kCoordinateRange * kUnit).contains(point); }

std::string outOfRangeText() {
    return "is outside the coordinate range of ±" + std::to_string(kCoordinateRange) + " units";
}

Fixed rounded(Fixed value, Fixed step) {
    const Fixed raised = value + step / 2;
    return raised - ((raised % step) + step) % step;
}

std::string coordinateText(Fixed value) {
    // Five decimals tell any two coordinates apart.
    double scale = 1;
    for (int digits = 0; digits < 5 && toFixed(std::round(toUnits(value) * scale) / scale) != value; ++digits) {
        scale *= 10;
    }
    return numberText(std::round(toUnits(value) * scale) / scale);
}

std::string pointText(Point point) { return "(" + coordinateText(point.x) + ", " + coordinateText(point.y) + ")"; }

double Segment::angle() const {
    const double degrees = std::atan2(toUnits(to.y - from.y), toUnits(to.x - from.x)) * 180 / std::numbers::pi;
    return degrees < 0 ? degrees + 360 : degrees;
}

Point Segment::nearest(Point point) const {
    if (from == to) return from;
    const double x = toUnits(to.x - from.x);
    const double y = toUnits(to.y - from.y);
    const double along = (toUnits(point.x - from.x) * x + toUnits(point.y - from.y) * y) / (x * x + y * y);
    const double share = std::clamp(along, 0.0, 1.0);
    return from + Point{toFixed(x * share), toFixed(y * share)};
}

}  // namespace merlon
