#pragma once

#include <span>
#include <vector>

#include "core/assets/image.h"
#include "core/base/result.h"
#include "core/geometry/pose.h"

namespace merlon {
namespace solids {

/// A convex solid: a point on each face, and the direction out of it.
struct Convex {
    std::vector<std::pair<Vector3, Vector3>> faces;
};

[[nodiscard]] Convex box(const Vector3& one, const Vector3& other);
/// A cylinder or a cone between two points, with that radius at each.
[[nodiscard]] Convex frustum(const Vector3& from, const Vector3& to, double fromRadius, double toRadius, int sides);
/// `sides` is how many go round its equator.
[[nodiscard]] Convex sphere(const Vector3& centre, double radius, int sides);
/// The pieces of a polygon, given as x and y in turn, drawn out from a height of 0 to that one.
[[nodiscard]] std::vector<Convex> extrusion(std::span<const double> outline, double height);

/// A step in the making of a solid. It refers to earlier steps by their places in one list.
struct Recipe {
    enum class Kind : std::uint8_t { Convex, Union, Difference, Intersection, Moved, Painted };
    Kind kind = Kind::Convex;
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    Convex convex;
    /// Of `Moved`.
    Matrix3 axes = Matrix3::Identity();
    Vector3 shift = Vector3::Zero();
    /// Of `Painted`, which has one or the other.
    std::optional<Colour> colour;
    std::string texture;
};

}  // namespace solids

}  // namespace merlon
