#include "core/geometry/similarity.h"

#include <numbers>

namespace merlon {
namespace {

std::pair<double, double> turned(double x, double y, const Similarity& by) {
    double cosine = std::cos(by.angle * std::numbers::pi / 180);
    double sine = std::sin(by.angle * std::numbers::pi / 180);
    if (std::fmod(by.angle, 90) == 0) {
        cosine = std::round(cosine);
        sine = std::round(sine);
    }
    if (by.mirrored) x = -x;
    return {x * cosine - y * sine, x * sine + y * cosine};
}

}  // namespace

Point Similarity::operator()(Point point) const {
    const auto [x, y] = turned(toUnits(point.x - centre.x), toUnits(point.y - centre.y), *this);
    return centre + shift + Point{toFixed(x * scale), toFixed(y * scale)};
}

Plane Similarity::operator()(const Plane& plane) const {
    const auto [a, b] = turned(plane.a / scale, plane.b / scale, *this);
    const Point pivot = centre + shift;
    const double d = -(a * toUnits(pivot.x) + b * toUnits(pivot.y) + plane.c * plane.heightAt(centre));
    return Plane{a, b, plane.c, d}.facing(plane.c > 0);
}

double Similarity::heading(double degrees) const {
    const double sum = std::fmod((mirrored ? 180 - degrees : degrees) + angle, 360);
    return sum < 0 ? sum + 360 : sum + 0.0;
}

Similarity Similarity::then(const Similarity& next) const {
    return {.mirrored = mirrored != next.mirrored,
            .scale = scale * next.scale,
            .angle = std::remainder(next.angle + (next.mirrored ? -angle : angle), 360) + 0.0,
            .shift = next((*this)(Point()))};
}

Similarity Similarity::inverse() const {
    Similarity back{.mirrored = mirrored, .scale = 1 / scale, .angle = mirrored ? angle : -angle};
    back.shift = Point() - back((*this)(Point()));
    return back;
}

}  // namespace merlon
