#include "core/topology/defects.h"

#include "core/base/sorted.h"
#include "core/topology/open_outline.h"

namespace merlon {
namespace {

using Kind = Defect::Kind;

}  // namespace

void addWallDefects(const Topology& topology, WallId id, std::vector<Defect>& defects) {
    const Level& level = topology.level();
    const Wall& wall = level.walls[id];
    const Segment own = level.segment(id);
    if (!wall.front) defects.push_back({Kind::NoFrontSide, own.middle(), id});
    if (own.from == own.to) {
        defects.push_back({Kind::ZeroLengthWall, own.from, id});
        return;
    }
    topology.walls().along(own, 0, [&](WallId otherId, const Segment& other) {
        if (other.from == other.to) return;
        const bool collinear = turn(own.from, own.to, other.from) == 0 && turn(own.from, own.to, other.to) == 0;
        const Point start = std::max(std::min(own.from, own.to), std::min(other.from, other.to));
        const Point end = std::min(std::max(own.from, own.to), std::max(other.from, other.to));
        if (collinear && start < end) {
            if (otherId < id) defects.push_back({Kind::OverlappingWalls, Segment{start, end}.middle(), id});
        } else if (otherId < id && crosses(own, other)) {
            defects.push_back({Kind::CrossingWalls, crossingPoint(own, other), id});
        } else {
            for (const Point point : {other.from, other.to}) {
                if (liesWithin(point, own)) defects.push_back({Kind::VertexOnWall, point, id});
            }
        }
        for (const VertexId mine : {wall.from, wall.to}) {
            for (const VertexId theirs : {level.walls[otherId].from, level.walls[otherId].to}) {
                const Point at = level.vertices[mine].at;
                if (theirs < mine && level.vertices[theirs].at == at)
                    defects.push_back({Kind::OverlappingVertices, at, id});
            }
        }
    });
}

void addFaceDefects(const Face& face, std::vector<Defect>& defects) {
    if (face.isSound()) return;
    for (const Chain& chain : looseChains(face.rings)) {
        const WallId last = chain.edges[(chain.first + chain.count - 1) % chain.period].side.wall;
        defects.push_back({Kind::OpenOutline, chain.point(chain.count), last});
    }
    for (const RingPtr& ring : face.rings) {
        const std::size_t count = ring->edges.size();
        const auto named = [](const RingEdge& edge) { return bool(edge.sector); };
        if (face.open && !face.sector && std::all_of(ring->edges.begin(), ring->edges.end(), named)) {
            defects.push_back({Kind::OpenOutline, ring->points[0], ring->edges[0].side.wall});
        }
        for (std::size_t i = 0; face.disputed && i < count; ++i) {
            const RingEdge& edge = ring->edges[i];
            const bool startsRun =
                ring->unanimous ? i == 0 : ring->edges[(i + count - 1) % count].sector != edge.sector;
            if (edge.sector && edge.sector != face.sector && startsRun) {
                defects.push_back({Kind::SidesDisagree, ring->segment(i).middle(), edge.side.wall});
            }
        }
        if (face.open && face.sector && ring->namesNoSector()) {
            defects.push_back({Kind::OpenOutline, ring->points[0], ring->edges[0].side.wall});
        }
    }
}

std::vector<Defect> findDefects(const Topology& topology) {
    std::vector<Defect> defects;
    for (const auto& [id, wall] : topology.level().walls) addWallDefects(topology, id, defects);
    for (const auto& [id, face] : topology.faces()) addFaceDefects(*face, defects);
    tidyDefects(defects);
    return defects;
}

void tidyDefects(std::vector<Defect>& defects) {
    sortUnique(defects);
    const auto samePlace = [](const Defect& a, const Defect& b) { return a.kind == b.kind && a.at == b.at; };
    defects.erase(std::unique(defects.begin(), defects.end(), samePlace), defects.end());
}

}  // namespace merlon
