#include "core/edit/kernel/erase.h"

#include <set>

#include "core/base/sorted.h"
#include "core/edit/kernel/draft.h"
#include "core/edit/kernel/move.h"
#include "core/edit/slabs/slabs.h"
#include "core/edit/terrain/outdoors.h"
#include "core/level/texture_placement.h"

namespace merlon {
namespace {

/// Which earlier faces have become one, each group led by its largest.
class Mergers {
public:
    explicit Mergers(const Topology& before) : before_(before) {}

    FaceId leaderOf(FaceId face) {
        std::vector<FaceId> trail;
        for (; leaders_.contains(face); face = leaders_[face]) trail.push_back(face);
        for (const FaceId step : trail) leaders_[step] = face;
        return face;
    }

    void merge(FaceId a, FaceId b) {
        a = leaderOf(a);
        b = leaderOf(b);
        if (a == b) return;
        const auto weight = [&](FaceId id) {
            return std::pair(before_.face(id).size(), bool(before_.face(id).sector));
        };
        if (weight(a) == weight(b) ? before_.precedes(b, a) : weight(a) < weight(b)) std::swap(a, b);
        leaders_[b] = a;
    }

private:
    const Topology& before_;
    std::map<FaceId, FaceId> leaders_;
};

/// The places of the vertices next to this one, one for each wall.
std::vector<Point> neighboursOf(const Topology& topology, Point point) {
    std::vector<Point> points;
    for (const WallId wall : topology.walls().endingAt(point)) {
        const Segment segment = topology.level().segment(wall);
        points.push_back(segment.from == point ? segment.to : segment.from);
    }
    return points;
}

/// Readies the sides whose starts are about to be moved, so that their textures will stay where they are.
Topology withTexturesPinned(const Topology& before, const Destinations& destinations) {
    const Level& old = before.level();
    std::map<Point, Point> moves;
    for (const auto& [vertex, to] : destinations) moves[old.vertices[vertex].at] = to;
    Level level = old;
    SideEditor sides(level);
    for (const auto& [from, to] : moves) {
        for (const WallId wall : before.walls().endingAt(from)) {
            const WallSide side{wall, old.segment(wall).from == from ? Facing::Front : Facing::Back};
            const Point end = old.segment(side).to;
            if (!old.side(side) || moves.contains(end) || end == to) continue;
            startTexturesLater(sides.edit(side), distance(from, end) - distance(to, end));
        }
    }
    return before.updated(std::move(level));
}

}  // namespace

Topology deleteSectors(const Topology& before, const std::vector<SectorId>& sectors) {
    Draft draft(before);
    for (const WallSide side : sidesOf(before.level(), sectors)) {
        draft.note(side.wall);
        draft.sides().remove(side);
    }
    return draft.finish();
}

Result<Topology> deleteWalls(const Topology& before, const std::vector<WallId>& walls) {
    Draft draft(before);
    Mergers mergers(before);
    for (const WallId wall : walls) {
        if (!draft.level().walls.contains(wall)) continue;
        mergers.merge(before.faceBeside({wall, Facing::Front}), before.faceBeside({wall, Facing::Back}));
        draft.removeWall(wall);
    }
    const Result<Topology> settled = draft.settle();
    if (!settled) return settled.error();
    for (const FaceId id : draft.changedFaces()) {
        const Face& face = settled->face(id);
        const FaceId part = before.faceBeside(face.rings[0]->edges[0].side);
        draft.assign(face, before.face(mergers.leaderOf(part)).sector);
    }
    return draft.finish();
}

Result<Topology> deleteVertices(const Topology& before, const std::vector<VertexId>& vertices) {
    const Level& level = before.level();
    std::map<Point, VertexId> doomed;
    std::vector<WallId> walls;
    for (const VertexId vertex : vertices) {
        const std::vector<WallId> meeting = before.walls().endingAt(level.vertices[vertex].at);
        if (meeting.size() == 2) {
            doomed.emplace(level.vertices[vertex].at, vertex);
        } else {
            walls.insert(walls.end(), meeting.begin(), meeting.end());
        }
    }
    // Each run of such vertices slides onto the vertex at one end, and so stretches the wall at the other.
    Destinations destinations;
    std::set<Point> placed;
    for (const auto& [start, vertex] : doomed) {
        if (placed.contains(start)) continue;
        std::vector<Point> run;
        Point previous = neighboursOf(before, start)[0];
        Point at = start;
        while (doomed.contains(at) && placed.insert(at).second) {
            run.push_back(at);
            const std::vector<Point> next = neighboursOf(before, at);
            previous = std::exchange(at, next[0] == previous ? next[1] : next[0]);
        }
        const auto earlier = std::find_if(destinations.begin(), destinations.end(),
                                          [&](const auto& entry) { return level.vertices[entry.first].at == at; });
        const Point target = earlier == destinations.end() ? at : earlier->second;
        for (const Point point : run) destinations.emplace_back(doomed.at(point), target);
    }
    Result<Topology> after = moveVertices(withTexturesPinned(before, destinations), destinations);
    if (after) after = deleteWalls(*after, walls);
    if (!after) return after;
    Level cleared = after->level();
    for (const VertexId vertex : vertices) {
        if (before.walls().endingAt(level.vertices[vertex].at).empty()) cleared.vertices.erase(vertex);
    }
    return after->updated(std::move(cleared));
}

Result<Topology> deleteSelection(const Topology& before, const Selection& selection) {
    Level level = before.level();
    for (const ObjectId object : before.level().withDescendants(selection.objects())) level.objects.erase(object);
    std::vector<SectorId> slabs = selection.sectors();
    std::erase_if(slabs, [&](SectorId id) { return !level.isSlab(id); });
    const Result<Topology> bared = deleteSlabs(before.updated(std::move(level)), slabs);
    if (!bared) return bared.error();
    std::vector<SectorId> sectors = selection.existingIn(bared->level()).sectors();
    const Result<Topology> razed = raze(*bared, sectors);
    if (!razed) return razed.error();
    const Topology solid = deleteSectors(*razed, sectors);
    const Result<Topology> opened = deleteWalls(solid, selection.existingIn(solid.level()).walls());
    if (!opened) return opened.error();
    Result<Topology> after = deleteVertices(*opened, selection.existingIn(opened->level()).vertices());
    if (!after || before.level().terrains.empty()) return after;
    // A terrain goes with its last sector.
    std::set<TerrainId> bereft;
    for (const auto& [id, sector] : before.level().sectors) bereft.insert(sector.terrain);
    for (const auto& [id, sector] : after->level().sectors) bereft.erase(sector.terrain);
    level = after->level();
    for (const TerrainId id : bereft) level.terrains.erase(id);
    return after->updated(std::move(level));
}

}  // namespace merlon
