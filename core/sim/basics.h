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

    /// Its length in the plan.
    [[nodiscard]] double across() const { return std::sqrt(x * x + y * y); }
    /// Level and of length 1; east for one that has no direction.
    [[nodiscard]] Vec heading() const { return across() > 0 ? Vec{x / across(), y / across()} : Vec{1, 0}; }
    /// Turned anticlockwise by the angle between east and a heading. The sim has no other kind of angle.
    [[nodiscard]] Vec turned(const Vec& by) const { return {x * by.x - y * by.y, x * by.y + y * by.x, z}; }
    [[nodiscard]] Vec turnedBack(const Vec& by) const { return turned({by.x, -by.y}); }
};

/// Some neighbouring entries of a list.
struct Run {
    std::int32_t first = 0;
    std::int32_t count = 0;

    [[nodiscard]] std::int32_t end() const { return first + count; }
    auto operator<=>(const Run&) const = default;
};

enum Part : std::int32_t { kFloor, kCeiling };

}  // namespace merlon::sim
