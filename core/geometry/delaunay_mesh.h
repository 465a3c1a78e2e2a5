#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/point.h"

namespace merlon {

/// A triangulation that grows one triangle at a time and stays constrained Delaunay by flipping.
/// An edge is named by the place of its first corner in `corners()`. Edges never joined to another are fixed.
class DelaunayMesh {
public:
    static constexpr std::int32_t kNoEdge = -1;

    /// Starts again over these points, which must outlive the mesh's use.
    void reset(std::span<const Point> points);

    /// A handle on an open edge that later triangles may join. It follows its edge through flips.
    /// A fixed edge needs none: pass `kNoEdge`.
    using Handle = std::int32_t;

    /// Adds the anticlockwise triangle a, b, c, joined across a-b and b-c, and returns a handle on c-a.
    Handle add(std::uint32_t a, std::uint32_t b, std::uint32_t c, Handle acrossAb, Handle acrossBc);

    /// A handle on an edge that has no triangle on either side yet; the first to join it takes its place.
    Handle reserve();

    [[nodiscard]] const std::vector<std::uint32_t>& corners() const { return corners_; }

private:
    /// An edge's mate is another edge (>= 0), nothing (`kNoEdge`), or the handle h, stored as -2 - h.
    void attach(std::int32_t edge, std::int32_t mate);
    void attachTo(std::int32_t edge, Handle handle);
    void restoreDelaunay();

    std::span<const Point> points_;
    std::vector<std::uint32_t> corners_;
    std::vector<std::int32_t> mates_;
    std::vector<std::int32_t> handles_;
    std::vector<std::int32_t> doubtful_;
};

}  // namespace merlon
