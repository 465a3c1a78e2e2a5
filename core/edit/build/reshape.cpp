#include "core/edit/build/reshape.h"

#include <numbers>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/draft.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/kernel/move.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// Vertices that a draft has put exactly on its walls, and where each is to go.
using Bends = std::vector<std::pair<Point, Point>>;

// Splitting in place changes no face, and the move that follows knows what to do with whatever it runs into.
Result<Topology> bend(Draft& draft, const Bends& bends) {
    if (const Result<Topology> settled = draft.settle(); !settled) return settled.error();
    const Topology split = draft.finish();
    Destinations destinations;
    for (const auto& [from, to] : bends) {
        if (const VertexId vertex = vertexAt(split, from))
            destinations.emplace_back(vertex, rounded(to, split.level().settings->lattice));
    }
    return moveVertices(split, destinations);
}

}  // namespace

Result<Topology> splitWalls(const Topology& before, const std::vector<std::pair<WallId, Point>>& cuts) {
    const Fixed lattice = before.level().settings->lattice;
    std::map<WallId, std::vector<Point>> points;
    Bends bends;
    for (const auto& [wall, near] : cuts) {
        const Segment segment = before.level().segment(wall);
        const Point to = rounded(segment.nearest(near), lattice);
        const Point foot = segment.nearest(to);
        if (segment.endsAt(foot) || segment.endsAt(to)) continue;
        points[wall].push_back(foot);
        bends.emplace_back(foot, to);
    }
    Draft draft(before);
    for (auto& [wall, feet] : points) {
        sortAlong(before.level().segment(wall), feet);
        draft.splitWall(wall, feet);
    }
    return bend(draft, bends);
}

Result<Topology> curveWalls(const Topology& before, const std::vector<WallSide>& sides, double degrees, int pieces) {
    if (!(std::abs(degrees) < 360)) return Error{tr("a curve turns through less than 360 degrees")};
    if (pieces < 1 || pieces > kMostPieces) return Error{tr("a curve has from 1 to %1 pieces", kMostPieces)};
    Draft draft(before);
    Bends bends;
    for (const auto& [wall, facing] : sides) {
        const Segment chord = before.level().segment(wall);
        const int count = std::min(pieces, static_cast<int>(chord.length() / 2));
        if (count < 2 || draft.noteOn(wall)) continue;
        const std::vector<Point> arc = arcOver(chord, facing == Facing::Front ? degrees : -degrees, count);
        const std::vector<Point> feet = arcOver(chord, 0, count);
        draft.splitWall(wall, feet, distance(chord.from, arc[0]) / distance(chord.from, feet[0]));
        for (std::size_t i = 0; i < arc.size(); ++i) bends.emplace_back(feet[i], arc[i]);
    }
    return bend(draft, bends);
}

Topology flipWalls(const Topology& before, const std::vector<WallId>& walls) {
    Level level = before.level();
    for (const WallId id : walls) {
        if (!level.walls[id].back) continue;
        Wall& wall = level.walls.edit(id);
        std::swap(wall.from, wall.to);
        std::swap(wall.front, wall.back);
    }
    return before.updated(std::move(level));
}

Result<Topology> insetSectors(const Topology& before, const std::vector<SectorId>& sectors, double by) {
    if (by == 0) return before;
    Result<Topology> after = before;
    bool any = false;
    for (const RingPtr& ring : borderOf(before, sectors)) {
        if (!ring->isOuter() && by < 0) continue;
        const std::vector<Point> outline = offsetOutline(ring->points, by);
        any |= ring->isOuter() && !outline.empty();
        if (after) after = drawWalls(*after, {.points = outline, .closed = true});
    }
    return any ? after : Error{tr("nothing is left %1 units in", by)};
}

Result<Topology> mergeSectors(const Topology& before, const std::vector<SectorId>& sectors) {
    const Level& level = before.level();
    std::vector<SectorId> sorted = sectors;
    sortUnique(sorted);
    std::vector<WallId> between;
    for (const WallSide side : sidesOf(level, sectors)) {
        const SectorId across = level.sectorOn(side.other());
        if (across < level.sectorOn(side) && containsSorted(sorted, across)) between.push_back(side.wall);
    }
    return deleteWalls(joinSectors(before, sectors), between);
}

Topology separateFaces(const Topology& before, const std::vector<FaceId>& faces) {
    std::vector<SectorId> sectors;
    for (const FaceId id : faces) sectors.push_back(before.face(id).sector);
    std::map<SectorId, int> counts;
    for (const FaceId id : facesOf(before, sectors)) ++counts[before.face(id).sector];
    Draft draft(before);
    for (const FaceId id : before.inOrder(faces)) {
        const Face& face = before.face(id);
        if (face.sector && counts[face.sector]-- > 1)
            draft.assign(face, draft.addSector(before.level().sectors[face.sector]));
    }
    return draft.finish();
}

Result<Topology> openSolid(const Topology& before, FaceId solid) {
    const Face& face = before.face(solid);
    if (face.isOutside()) return Error{tr("that solid space is not enclosed by walls")};
    if (face.sector) return Error{tr("that is a sector already")};
    Draft draft(before);
    draft.assign(face, draft.addSector(sectorLikeNeighbour(before.level(), face)));
    return draft.finish();
}

}  // namespace merlon
