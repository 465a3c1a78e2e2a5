#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/geometry/predicates.h"
#include "core/level/records.h"

namespace merlon {

/// What runs from one point of a ring to the next. An edge that closes an open outline has no wall.
struct RingEdge {
    WallSide side;
    /// The sector that the wall names on this side; none where it faces solid space.
    SectorId sector;
    bool operator==(const RingEdge&) const = default;
};

/// A closed walk along walls with one face on its right. It starts at its westernmost point, so that equal rings
/// compare equal. A clockwise ring is the outside of a face; any other is a hole in one.
struct Ring {
    /// `edges[i]` starts at `points[i]`.
    std::vector<Point> points;
    std::vector<RingEdge> edges;
    Wide doubleArea = 0;
    Box box;
    /// Whether every edge names the same sector, or none does.
    bool unanimous = true;

    Ring(std::vector<Point> ringPoints, std::vector<RingEdge> ringEdges);

    [[nodiscard]] bool isOuter() const { return doubleArea > 0; }
    [[nodiscard]] bool namesNoSector() const { return unanimous && !edges[0].sector; }
    [[nodiscard]] Segment segment(std::size_t edge) const { return {points[edge], points[(edge + 1) % points.size()]}; }
    /// Points on the ring are decided as by `windingStep`.
    [[nodiscard]] bool encloses(Point point) const;
    /// Whether an edge along that side starts there. A long ring is indexed the first time. Safe on any thread.
    [[nodiscard]] bool hasEdge(WallSide side, Point start) const;
    bool operator==(const Ring& other) const { return points == other.points && edges == other.edges; }

private:
    /// A long ring is divided into runs of so many edges, each with a box round it.
    std::size_t runLength_ = 0;
    std::vector<Box> runs_;
    mutable std::once_flag indexed_;
    /// The numbers of the edges, in the order of their sides.
    mutable std::vector<std::uint32_t> bySide_;
};

using RingPtr = std::shared_ptr<const Ring>;

/// Orders rings by where they start.
[[nodiscard]] bool startsBefore(const RingPtr& a, const RingPtr& b);

/// A stretch of wall sides, to be linked into rings. It borrows its points and edges: `count` of each from
/// `first`, wrapping around at `period`.
struct Chain {
    const Point* points;
    const RingEdge* edges;
    std::size_t first;
    std::size_t count;
    std::size_t period;

    /// From 0 to `count`, which gives the chain's end.
    [[nodiscard]] Point point(std::size_t index) const {
        return points[first + index < period ? first + index : first + index - period];
    }
    void appendTo(std::vector<Point>& ringPoints, std::vector<RingEdge>& ringEdges) const;
};

/// Follows each chain by the one that turns most sharply right at its end. As many chains must leave each point as
/// reach it. Of single edges that coincide, one is used: the lowest wall that names a sector.
[[nodiscard]] std::vector<RingPtr> linkRings(const std::vector<Chain>& chains);

}  // namespace merlon
