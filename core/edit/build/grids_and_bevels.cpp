#include "core/edit/build/grids_and_bevels.h"

#include <algorithm>
#include <cmath>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/reshape.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// The wall, from that end of it.
Segment armOf(const Topology& topology, WallId wall, Point end) {
    const Segment segment = topology.level().segment(wall);
    return segment.from == end ? segment : segment.reversed();
}

struct Bevel {
    Point corner;
    std::array<Point, 2> ends;
};

/// Bends the straight wall between the bevel's ends into the arc that runs on smoothly from the corner's walls.
Result<Topology> roundOff(const Topology& before, const Bevel& bevel, int pieces) {
    for (const WallId id : before.walls().endingAt(bevel.ends[0])) {
        const Segment chord = before.level().segment(id);
        if (!chord.endsAt(bevel.ends[1])) continue;
        const double toCorner = std::remainder(Segment{chord.from, bevel.corner}.angle() - chord.angle(), 360);
        return curveWalls(before, {{id, Facing::Front}}, 2 * toCorner, pieces);
    }
    return before;
}

}  // namespace

Result<Topology> drawGrid(const Topology& before, const Box& box, int columns, int rows) {
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > kMostCells)
        return Error{tr("a grid has from 1 to %1 columns and rows", kMostCells)};
    Result<Topology> after = drawWalls(before, Stroke::rectangle(box));
    const Point size = box.max - box.min;
    for (int i = 1; i < columns && after; ++i) {
        const Fixed x = box.min.x + size.x * i / columns;
        after = drawWalls(*after, {{{x, box.min.y}, {x, box.max.y}}});
    }
    for (int i = 1; i < rows && after; ++i) {
        const Fixed y = box.min.y + size.y * i / rows;
        after = drawWalls(*after, {{{box.min.x, y}, {box.max.x, y}}});
    }
    return after;
}

std::vector<VertexId> cornersAmong(const Topology& topology, const std::vector<VertexId>& vertices) {
    std::vector<VertexId> corners = vertices;
    sortUnique(corners);
    std::erase_if(corners, [&](VertexId id) {
        const Point at = topology.level().vertices[id].at;
        const std::vector<WallId> walls = topology.walls().endingAt(at);
        return walls.size() != 2 || turn(armOf(topology, walls[0], at).to, at, armOf(topology, walls[1], at).to) == 0;
    });
    return corners;
}

Result<Topology> bevelCorners(const Topology& before, const std::vector<VertexId>& vertices, double size, int pieces) {
    if (pieces < 1 || pieces > kMostPieces) return Error{tr("a bevel has from 1 to %1 pieces", kMostPieces)};
    if (!(size >= 1)) return Error{tr("a bevel is at least 1 unit large")};
    const std::vector<VertexId> corners = cornersAmong(before, vertices);
    if (corners.empty()) return Error{tr("a corner is a vertex at which just two walls meet at an angle")};

    std::vector<std::pair<WallId, Point>> cuts;
    std::vector<Bevel> bevels;
    for (const VertexId id : corners) {
        const Point at = before.level().vertices[id].at;
        const std::vector<WallId> walls = before.walls().endingAt(at);
        const std::array arms{armOf(before, walls[0], at), armOf(before, walls[1], at)};
        const double reach = std::min({size, arms[0].length() / 2, arms[1].length() / 2});
        Bevel& bevel = bevels.emplace_back(Bevel{at});
        for (const std::size_t i : {0, 1}) {
            bevel.ends.at(i) =
                rounded(pointAlong(arms.at(i), reach / arms.at(i).length()), before.level().settings->lattice);
            cuts.emplace_back(walls[i], bevel.ends.at(i));
        }
    }
    Result<Topology> after = splitWalls(before, cuts);
    if (after) after = deleteVertices(*after, corners);
    for (const Bevel& bevel : bevels) {
        if (after && pieces > 1) after = roundOff(*after, bevel, pieces);
    }
    return after;
}

}  // namespace merlon
