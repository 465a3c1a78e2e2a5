#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

// `core/sim` is the running game, on plain numbers: the same in the editor and in the browser. Its rules use only
// arithmetic and square roots, which give the same bits on every machine.
namespace merlon::sim {

constexpr std::int32_t kNone = -1;
/// The game steps as often as Doom does, so that Doom's figures hold.
constexpr std::int32_t kTicsASecond = 35;
/// Of one tic.
constexpr double kSeconds = 1.0 / kTicsASecond;

struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vec&) const = default;
    Vec operator+(const Vec& other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vec operator-(const Vec& other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vec operator*(double factor) const { return {x * factor, y * factor, z * factor}; }

    [[nodiscard]] double dot(const Vec& other) const { return x * other.x + y * other.y + z * other.z; }
    [[nodiscard]] Vec cross(const Vec& other) const {
        return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
    }
    /// Its length in the plan.
    [[nodiscard]] double across() const { return std::sqrt(x * x + y * y); }
    /// Level and of length 1; east for one that has no direction.
    [[nodiscard]] Vec heading() const { return across() > 0 ? Vec{x / across(), y / across()} : Vec{1, 0}; }
    /// Turned anticlockwise by the angle between east and a heading. The sim has no other kind of angle.
    [[nodiscard]] Vec turned(const Vec& by) const { return {x * by.x - y * by.y, x * by.y + y * by.x, z}; }
    [[nodiscard]] Vec turnedBack(const Vec& by) const { return turned({by.x, -by.y}); }
};

/// A turn and a shift, from where something was built to where it is.
struct Transform {
    /// Where the three axes now point.
    Vec x{1, 0, 0};
    Vec y{0, 1, 0};
    Vec z{0, 0, 1};
    Vec shift;

    bool operator==(const Transform&) const = default;
    [[nodiscard]] Vec turn(const Vec& way) const { return x * way.x + y * way.y + z * way.z; }
    [[nodiscard]] Vec of(const Vec& point) const { return turn(point) + shift; }
    [[nodiscard]] Vec back(const Vec& point) const {
        const Vec way = point - shift;
        return {way.dot(x), way.dot(y), way.dot(z)};
    }
    /// First the other, and then this.
    [[nodiscard]] Transform after(const Transform& first) const {
        return {turn(first.x), turn(first.y), turn(first.z), of(first.shift)};
    }
};

/// Some neighbouring entries of a list.
struct Run {
    std::int32_t first = 0;
    std::int32_t count = 0;

    [[nodiscard]] std::int32_t end() const { return first + count; }
    auto operator<=>(const Run&) const = default;
};

/// A stretch of an actor's way.
struct Leg {
    Vec to;
    /// The one that it takes there, among the trail's.
    std::int32_t lift = kNone;
};

enum Part : std::int32_t { kFloor, kCeiling };

}  // namespace merlon::sim
