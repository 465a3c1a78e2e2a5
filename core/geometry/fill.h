#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/point.h"

namespace merlon {

struct Fill {
    std::vector<Point> points;
    /// Three indices into `points` for each triangle, anticlockwise.
    std::vector<std::uint32_t> corners;
};

/// A closed outline with the space to fill on its right: clockwise around a face, anticlockwise around a hole.
using Outline = std::span<const Point>;

/// The constrained Delaunay triangulation of what the outlines wind around clockwise. Every edge and vertex is kept.
/// Outlines may touch themselves and each other, and may run out and back along a dangling wall.
/// Where they cross or overlap they are first cut there, which adds points.
[[nodiscard]] Fill fill(std::span<const Outline> outlines);

/// A point well inside what the outlines enclose, or nothing when they enclose nothing.
[[nodiscard]] std::optional<Point> innerPoint(std::span<const Outline> outlines);

}  // namespace merlon
