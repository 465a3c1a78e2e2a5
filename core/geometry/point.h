#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "core/base/platform.h"

namespace merlon {

/// A plan coordinate in 1/65536 of a map unit.
using Fixed = std::int64_t;
/// Holds any product of two coordinate differences.
using Wide = Int128;

constexpr int kFractionBits = 16;
constexpr Fixed kUnit = Fixed{1} << kFractionBits;
/// Coordinates lie within this many map units of the origin. The predicates are exact for twice that.
constexpr int kCoordinateRange = 262144;

[[nodiscard]] constexpr double toUnits(Fixed value) { return static_cast<double>(value) / kUnit; }
[[nodiscard]] inline Fixed toFixed(double units) { return std::llround(units * kUnit); }

/// A point or an offset in the plan. Points order by x, then y.
struct Point {
    Fixed x = 0;
    Fixed y = 0;

    constexpr auto operator<=>(const Point&) const = default;
    constexpr bool operator<(Point other) const { return x < other.x || (x == other.x && y < other.y); }
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

/// The point at these map units, or nothing when they are outside the coordinate range.
[[nodiscard]] std::optional<Point> checkedPoint(double x, double y);
/// The point at these map units, held inside the coordinate range.
[[nodiscard]] Point pointAt(double x, double y);
[[nodiscard]] bool inRange(Point point);
/// The end of a sentence that refuses a point: "is outside the coordinate range of ...".
[[nodiscard]] std::string outOfRangeText();

/// The nearest multiple of `step`; halves go up.
[[nodiscard]] Fixed rounded(Fixed value, Fixed step);
[[nodiscard]] inline Point rounded(Point point, Fixed step) { return {rounded(point.x, step), rounded(point.y, step)}; }

/// The shortest decimal, in map units, that reads back as this coordinate.
[[nodiscard]] std::string coordinateText(Fixed value);
/// "(64, -12.5)"
[[nodiscard]] std::string pointText(Point point);

/// In map units.
[[nodiscard]] inline double distance(Point a, Point b) {
    const double x = toUnits(b.x - a.x);
    const double y = toUnits(b.y - a.y);
    return std::sqrt(x * x + y * y);
}

/// A closed rectangle; a default one is empty.
struct Box {
    Point min{std::numeric_limits<Fixed>::max(), std::numeric_limits<Fixed>::max()};
    Point max{std::numeric_limits<Fixed>::min(), std::numeric_limits<Fixed>::min()};

    static Box of(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    static Box around(Point centre, Fixed reach) { return Box{centre, centre}.grown(reach); }

    void add(Point point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Point centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
    [[nodiscard]] Box grown(Fixed by) const { return empty() ? *this : Box{min - Point{by, by}, max + Point{by, by}}; }
    [[nodiscard]] bool contains(Point p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
    [[nodiscard]] bool contains(const Box& other) const { return contains(other.min) && contains(other.max); }
    [[nodiscard]] bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    bool operator==(const Box&) const = default;
};

struct Segment {
    Point from;
    Point to;

    [[nodiscard]] Box box() const { return Box::of(from, to); }
    [[nodiscard]] Segment reversed() const { return {to, from}; }
    [[nodiscard]] Point middle() const { return box().centre(); }
    [[nodiscard]] double length() const { return distance(from, to); }
    [[nodiscard]] bool endsAt(Point point) const { return from == point || to == point; }
    /// Degrees anticlockwise from east, in [0, 360).
    [[nodiscard]] double angle() const;
    /// The segment's point closest to `point`, to the precision of a coordinate.
    [[nodiscard]] Point nearest(Point point) const;
    auto operator<=>(const Segment&) const = default;
};

}  // namespace merlon

template <>
struct std::hash<merlon::Point> {
    std::size_t operator()(merlon::Point point) const noexcept {
        const std::uint64_t mixed = static_cast<std::uint64_t>(point.x) * 0x9E3779B97F4A7C15ULL +
                                    static_cast<std::uint64_t>(point.y) * 0xC2B2AE3D27D4EB4FULL;
        return mixed ^ (mixed >> 32);
    }
};
