#include "core/solids/shapes.h"

#include "core/geometry/fill.h"
#include "core/geometry/predicates.h"
#include "core/script/value.h"

namespace merlon {
namespace solids {
namespace {

/// The side between two rings round an axis, for each of their edges.
void addBand(Convex& convex, const Vector3& axis, const Vector3& from, const Vector3& to, double fromRadius,
             double toRadius, int sides) {
    const Vector3 across = crossed(std::abs(axis.y()) < 0.9 ? Vector3::UnitY() : Vector3::UnitZ(), axis).normalized();
    const double apothem = script::cosine(180.0 / sides);
    for (int i = 0; i < sides; ++i) {
        const double angle = (i + 0.5) * 360 / sides;
        const Vector3 out = across * script::cosine(angle) + crossed(axis, across) * script::sine(angle);
        convex.faces.emplace_back(from + out * fromRadius * apothem,
                                  out * (to - from).norm() + axis * (fromRadius - toRadius) * apothem);
    }
}

}  // namespace

Convex box(const Vector3& one, const Vector3& other) {
    Convex convex;
    for (int axis = 0; axis < 3; ++axis) {
        convex.faces.emplace_back(one.cwiseMin(other), -Vector3::Unit(axis));
        convex.faces.emplace_back(one.cwiseMax(other), Vector3::Unit(axis));
    }
    return convex;
}

Convex frustum(const Vector3& from, const Vector3& to, double fromRadius, double toRadius, int sides) {
    const Vector3 axis = (to - from).normalized();
    Convex convex{{{from, -axis}, {to, axis}}};
    addBand(convex, axis, from, to, fromRadius, toRadius, sides);
    return convex;
}

Convex sphere(const Vector3& centre, double radius, int sides) {
    const int bands = (sides + 1) / 2;
    Convex convex;
    for (int i = 0; i < bands; ++i) {
        const double low = i * 180.0 / bands;
        const double high = (i + 1) * 180.0 / bands;
        const Vector3 up = Vector3::UnitZ();
        addBand(convex, up, centre - up * radius * script::cosine(low), centre - up * radius * script::cosine(high),
                radius * script::sine(low), radius * script::sine(high), sides);
    }
    return convex;
}

std::vector<Convex> extrusion(std::span<const double> outline, double height) {
    // The filling works in fixed point. The faces go through the points as they were given.
    std::unordered_map<Point, Vector3> given;
    std::vector<Point> ring;
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); i += 2) {
        const Point point = pointAt(outline[i], outline[i + 1]);
        given.try_emplace(point, outline[i], outline[i + 1], 0);
        if (ring.empty() || ring.back() != point) ring.push_back(point);
        area += outline[i] * outline[(i + 3) % outline.size()] - outline[i + 1] * outline[(i + 2) % outline.size()];
    }
    if (ring.front() == ring.back()) ring.pop_back();
    if (ring.size() < 3) return {};
    if (area > 0) std::reverse(ring.begin(), ring.end());
    const Fill filled = fill(std::array{Outline(ring)});
    std::vector<Convex> prisms;
    for (std::size_t i = 0; i < filled.corners.size(); ++i) {
        const auto corner = [&](std::size_t which) {
            const Point point = filled.points[filled.corners[i - i % 3 + which % 3]];
            return given.try_emplace(point, lifted(point, 0)).first->second;
        };
        if (i % 3 == 0)
            prisms.push_back({{{{0, 0, std::min(0.0, height)}, -Vector3::UnitZ()},
                               {{0, 0, std::max(0.0, height)}, Vector3::UnitZ()}}});
        prisms.back().faces.emplace_back(corner(i), crossed(corner(i + 1) - corner(i), Vector3::UnitZ()));
    }
    return prisms;
}

}  // namespace solids

}  // namespace merlon
