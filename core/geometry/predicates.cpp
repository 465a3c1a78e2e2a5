#include "core/geometry/predicates.h"

#include <array>

namespace merlon {
namespace {

Wide floorDivide(Wide numerator, Wide positive) { return numerator / positive - (numerator % positive < 0); }

/// The determinant needs up to 150 bits, so it is summed as three digits of base 2^40.
bool exactlyInCircle(Point a, Point b, Point c) {
    constexpr int kBits = 40;
    constexpr Wide kMask = (Wide{1} << kBits) - 1;
    Wide high = 0;
    Wide middle = 0;
    Wide low = 0;
    const auto add = [&](Wide lift, Wide area) {
        const auto liftHigh = static_cast<Fixed>(lift >> kBits);
        const auto liftLow = static_cast<Fixed>(lift & kMask);
        const auto areaHigh = static_cast<Fixed>(area >> kBits);
        const auto areaLow = static_cast<Fixed>(area & kMask);
        high += Wide{liftHigh} * areaHigh;
        middle += Wide{liftHigh} * areaLow + Wide{liftLow} * areaHigh;
        low += Wide{liftLow} * areaLow;
    };
    add(dot(a, a), cross(b, c));
    add(dot(b, b), cross(c, a));
    add(dot(c, c), cross(a, b));
    middle += low >> kBits;
    high += middle >> kBits;
    return high > 0 || (high == 0 && ((middle | low) & kMask) != 0);
}

}  // namespace

namespace {

/// +1 when the origin is inside the circle, -1 when outside, and 0 when floating point cannot tell.
inline int sideOfCircle(Point a, Point b, Point c) {
    const auto ax = static_cast<double>(a.x);
    const auto ay = static_cast<double>(a.y);
    const auto bx = static_cast<double>(b.x);
    const auto by = static_cast<double>(b.y);
    const auto cx = static_cast<double>(c.x);
    const auto cy = static_cast<double>(c.y);
    const double liftA = ax * ax + ay * ay;
    const double liftB = bx * bx + by * by;
    const double liftC = cx * cx + cy * cy;
    const double estimate = liftA * (bx * cy - by * cx) + liftB * (cx * ay - cy * ax) + liftC * (ax * by - ay * bx);
    // The differences are exact in a double, and |u x v| <= (|u|² + |v|²) / 2, so this bounds the rounding error.
    const double error = 1e-14 * (liftA * liftB + liftB * liftC + liftC * liftA);
    return (estimate > error) - (estimate < -error);
}

}  // namespace

bool inCircle(Point a, Point b, Point c, Point d) {
    const int side = sideOfCircle(a - d, b - d, c - d);
    return side != 0 ? side > 0 : exactlyInCircle(a - d, b - d, c - d);
}

bool clearlyInCircle(Point a, Point b, Point c, Point d) { return sideOfCircle(a - d, b - d, c - d) > 0; }

Point crossingPoint(const Segment& a, const Segment& b, Fixed lattice) {
    const Point along = a.to - a.from;
    Wide whole = cross(along, b.to - b.from);
    Wide part = cross(b.from - a.from, b.to - b.from);
    if (whole < 0) {
        whole = -whole;
        part = -part;
    }
    const auto nearest = [&](Fixed start, Fixed step) {
        return static_cast<Fixed>(
                   floorDivide(2 * (start * whole + step * part) + lattice * whole, whole * lattice * 2)) *
               lattice;
    };
    return {nearest(a.from.x, along.x), nearest(a.from.y, along.y)};
}

void addCuts(const Segment& segment, const Segment& other, std::vector<Point>& cuts) {
    if (liesWithin(other.from, segment)) cuts.push_back(other.from);
    if (liesWithin(other.to, segment)) cuts.push_back(other.to);
    if (crosses(segment, other)) cuts.push_back(crossingPoint(segment, other));
}

void sortAlong(const Segment& segment, std::vector<Point>& points) {
    std::erase_if(points, [&](Point point) { return segment.endsAt(point); });
    if (points.size() < 2) return;
    // Sorting from the western end breaks ties the same way for a segment and its reverse.
    const Point along = std::max(segment.from, segment.to) - std::min(segment.from, segment.to);
    std::sort(points.begin(), points.end(), [&](Point a, Point b) {
        const Wide ahead = dot(b - a, along);
        return ahead != 0 ? ahead > 0 : a < b;
    });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (segment.to < segment.from) std::reverse(points.begin(), points.end());
}

bool passesCell(const Segment& segment, Point centre, Fixed lattice) {
    // Doubled, the cell's corners are whole numbers on any lattice.
    const Point a = (segment.from - centre) + (segment.from - centre);
    const Point b = (segment.to - centre) + (segment.to - centre);
    const Box box = Box::of(a, b);
    if (box.max.x < -lattice || box.min.x >= lattice || box.max.y < -lattice || box.min.y >= lattice) return false;
    const std::array sides{turn(a, b, {-lattice, -lattice}), turn(a, b, {lattice, -lattice}),
                           turn(a, b, {lattice, lattice}), turn(a, b, {-lattice, lattice})};
    const auto [least, most] = std::minmax_element(sides.begin(), sides.end());
    // Of its corners the cell owns only the south-west one.
    return (*least < 0 && *most > 0) || sides[0] == 0;
}

int windingNumber(std::span<const Point> outline, Point point) {
    int winding = 0;
    for (std::size_t i = 0, last = outline.size() - 1; i < outline.size(); last = i++) {
        winding += windingStep(outline[last], outline[i], point);
    }
    return winding;
}

Wide doubleArea(std::span<const Point> outline) {
    Wide area = 0;
    for (std::size_t i = 0, last = outline.size() - 1; i < outline.size(); last = i++) {
        area += cross(outline[i], outline[last]);
    }
    return area;
}

}  // namespace merlon
