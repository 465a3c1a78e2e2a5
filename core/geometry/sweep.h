#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/delaunay_mesh.h"
#include "core/geometry/fill.h"

namespace merlon {

/// Triangulates a plane graph in one pass from west to east. It keeps its buffers between runs.
class Sweep {
public:
    /// Fills what the closed outlines wind around clockwise. Edges may coincide, but may not cross or end in the
    /// middle of another; if they do, the result is safe to read but wrong, and usually false is returned.
    bool run(std::span<const Outline> outlines, Fill& out);

private:
    using Index = std::int32_t;
    static constexpr Index kNone = -1;

    /// From its western point to its eastern one. Crossing it northwards adds `winding` to the winding number.
    struct Edge {
        std::uint32_t west;
        std::uint32_t east;
        int winding;
    };
    /// One point of a front: the reflex chain, south to north, up to which a strip has been filled.
    struct Link {
        std::uint32_t point;
        Index south;
        Index north;
        /// The edge from this point to the next one north.
        DelaunayMesh::Handle edge;
    };
    /// An edge that the sweep line meets, and the strip north of it. Only a filled strip has a front.
    struct Strip {
        std::uint32_t west;
        std::uint32_t east;
        int winding;
        Index southEnd;
        Index northEnd;
        Index newest;
    };
    struct Corner {
        Point at;
        std::uint32_t place;
    };

    /// Nothing when the gap has to move past more strips than that.
    std::optional<bool> attempt(std::span<const Outline> outlines, Fill& out, bool turned, std::size_t mostMovesAPoint);
    void numberPoints(std::span<const Outline> outlines, std::vector<Point>& points, bool turned);
    void collectEdges(std::span<const Outline> outlines);
    std::span<const Edge> edgesLeaving(std::uint32_t point);
    bool visit(std::uint32_t point);
    void moveGapTo(Point point);
    Index link(std::uint32_t point, Index south, Index north, DelaunayMesh::Handle edge);
    Index extendNorth(Index end, std::uint32_t point, DelaunayMesh::Handle edge);
    Index extendSouth(Index end, std::uint32_t point, DelaunayMesh::Handle edge);

    std::span<const Point> points_;
    std::vector<Corner> corners_;
    std::vector<std::uint32_t> numbers_;
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> firstEdge_;
    std::vector<Link> links_;
    /// The strips south and north of the current point, each with the nearest last: a gap buffer.
    std::vector<Strip> south_;
    std::vector<Strip> north_;
    std::size_t moves_ = 0;
    DelaunayMesh mesh_;
};

}  // namespace merlon
