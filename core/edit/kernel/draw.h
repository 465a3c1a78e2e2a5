#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/topology/topology.h"

namespace merlon {

/// A line of walls through these points, in either direction. One that ends where it starts is closed.
struct Stroke {
    std::vector<Point> points;
    bool closed = false;

    static Stroke rectangle(const Box& box);
};

/// Adds the stroke's walls. Crossed walls are split and enclosed space becomes sectors; a wall that would have solid
/// space on both sides is left out. Fails only when a point is outside the coordinate range.
[[nodiscard]] Result<Topology> drawWalls(const Topology& before, const Stroke& stroke);

/// Likewise for closed strokes, all in one edit, so that a face which many of them cut is rebuilt once. A ring that
/// encloses nothing on the lattice is left out.
[[nodiscard]] Result<Topology> drawRings(const Topology& before, const std::vector<std::vector<Point>>& rings);

}  // namespace merlon
