#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/base/platform.h"
#include "core/geometry/ray.h"

namespace merlon {

// Convex polygons that are made of nothing but planes with whole coefficients. Which side of a plane a corner is on is
// then an exact question, however often a polygon has been cut.
namespace solids {

/// No solid reaches farther from the origin along an axis.
constexpr double kRange = 16384;

/// Inside is where normal · point < offset. The normal is 2²⁶ long, so a determinant of four planes fits 128 bits.
struct HalfSpace {
    std::array<std::int64_t, 3> normal;
    std::int64_t offset;

    [[nodiscard]] HalfSpace flipped() const { return {{-normal[0], -normal[1], -normal[2]}, -offset}; }
    [[nodiscard]] Vector3 direction() const;
    bool operator==(const HalfSpace&) const = default;
};

/// Rounds planes, so that those that differ only by the errors of arithmetic become the same.
class PlanePool {
public:
    [[nodiscard]] HalfSpace through(const Vector3& point, const Vector3& outward);

private:
    std::multimap<double, std::pair<Eigen::Vector4d, HalfSpace>> known_;
};

/// Where three planes meet.
class Corner {
public:
    Corner(const HalfSpace& a, const HalfSpace& b, const HalfSpace& c);

    /// -1 inside, 0 on it, 1 outside.
    [[nodiscard]] int sideOf(const HalfSpace& plane) const;
    [[nodiscard]] Vector3 position() const;

private:
    std::array<Int128, 3> scaled_{};
    /// Above 0.
    Int128 scale_;
};

struct Facet {
    /// It runs from its corner to the next edge's, anticlockwise seen from outside the facet's plane.
    struct Edge {
        HalfSpace bound;
        Corner from;
    };

    HalfSpace plane;
    /// Empty for a facet of which nothing is left.
    std::vector<Edge> edges;

    /// All of the plane that is within the range.
    [[nodiscard]] static Facet on(const HalfSpace& plane);
    /// Whether it has a corner inside the half-space, and whether it has one outside.
    [[nodiscard]] std::pair<bool, bool> sidesOf(const HalfSpace& knife) const;
    /// Its part inside a half-space whose plane passes through it.
    [[nodiscard]] Facet cut(const HalfSpace& knife) const;
    [[nodiscard]] Bounds bounds() const;
};

/// Whether they touch or are within rounding of it.
[[nodiscard]] bool areNear(const Bounds& a, const Bounds& b);

}  // namespace solids

}  // namespace merlon
