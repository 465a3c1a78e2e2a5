#include "core/topology/queries.h"

#include <unordered_map>
#include <unordered_set>

#include "core/base/sorted.h"

namespace merlon {

WallSide nearestSide(const Topology& topology, Point point) {
    WallId wall;
    for (Fixed reach = 64 * kUnit; !wall && reach <= 16 * kUnit * kCoordinateRange; reach *= 4) {
        wall = topology.walls().nearest(point, reach);
    }
    if (!wall) return {};
    const Segment segment = topology.level().segment(wall);
    return {wall, turn(segment.from, segment.to, point) > 0 ? Facing::Back : Facing::Front};
}

std::vector<WallId> wallsByDistance(const Topology& topology, Point at, Fixed reach) {
    std::vector<std::pair<double, WallId>> near;
    topology.walls().touching(Box::around(at, reach), [&](WallId id, const Segment& segment) {
        if (const double away = distance(at, segment.nearest(at)); away <= toUnits(reach)) near.emplace_back(away, id);
    });
    std::sort(near.begin(), near.end());
    std::vector<WallId> walls;
    walls.reserve(near.size());
    for (const auto& [away, id] : near) walls.push_back(id);
    return walls;
}

SectorId sectorTouching(const Topology& topology, Point point) {
    for (const Point nudge : {Point{}, {2, 1}, {2, -1}, {-1, -2}}) {
        if (const SectorId sector = topology.sectorAt(point + nudge)) return sector;
    }
    return {};
}

VertexId vertexAt(const Topology& topology, Point point) {
    const Level& level = topology.level();
    VertexId lowest;
    for (const WallId wall : topology.walls().endingAt(point)) {
        for (const VertexId vertex : {level.walls[wall].from, level.walls[wall].to}) {
            if (level.vertices[vertex].at == point) lowest = std::min(lowest, vertex);
        }
    }
    return lowest;
}

std::vector<WallSide> sidesOf(const Level& level, std::vector<SectorId> sectors) {
    sortUnique(sectors);
    // No sector is what lies behind a solid wall, where there is no side.
    std::erase(sectors, SectorId());
    std::vector<WallSide> sides;
    for (const WallId id : level.wallsUsing(level.sidesNaming(sectors))) {
        for (const Facing facing : kFacings) {
            if (containsSorted(sectors, level.sectorOn({id, facing}))) sides.push_back({id, facing});
        }
    }
    return sides;
}

std::vector<const Area*> areasOf(const Topology& topology, std::vector<SectorId> sectors) {
    sortUnique(sectors);
    std::vector<const Area*> areas;
    for (const FaceId id : topology.inOrder(topology.facesNaming(sectors))) {
        for (const Area& area : topology.face(id).areas) {
            if (containsSorted(sectors, area.sector)) areas.push_back(&area);
        }
    }
    return areas;
}

std::size_t edgeCountOf(const Topology& topology, std::vector<SectorId> sectors) {
    std::size_t count = 0;
    for (const Area* area : areasOf(topology, std::move(sectors))) {
        for (const RingPtr& ring : area->rings) count += ring->edges.size();
    }
    return count;
}

Cargo cargoOf(const Topology& topology, const Selection& selection) {
    const Level& level = topology.level();
    Cargo cargo{selection.vertices(), selection.objects()};
    std::vector<WallId> walls = selection.walls();
    for (const WallSide side : sidesOf(level, selection.sectors())) walls.push_back(side.wall);

    const std::vector<const Area*> areas = areasOf(topology, selection.sectors());
    for (const Area* area : areas) {
        for (const ObjectId id : topology.objectsIn(area->rings[0]->box)) {
            if (area->rings[0]->encloses(level.objects[id].at)) cargo.objects.push_back(id);
        }
        for (const RingPtr& hole : std::span(area->rings).subspan(1)) {
            topology.walls().touching(hole->box, [&](WallId wall, const Segment& segment) {
                if (hole->encloses(segment.middle())) walls.push_back(wall);
            });
        }
    }
    for (const WallId wall : walls)
        cargo.vertices.insert(cargo.vertices.end(), {level.walls[wall].from, level.walls[wall].to});
    sortUnique(cargo.vertices);
    const auto staysBehind = [&](WallSide side) {
        return !containsSorted(cargo.vertices, level.walls[side.wall].from);
    };
    for (const SectorId id : selection.sectors()) {
        if (level.isSlab(id) && std::ranges::any_of(sidesOf(level, level.sectorsListing({id})), staysBehind))
            cargo.slabs.push_back(id);
    }
    sortUnique(cargo.slabs);
    for (const ObjectId id : level.objectsOn(cargo.slabs)) cargo.objects.push_back(id);
    cargo.objects = level.withDescendants(std::move(cargo.objects));
    return cargo;
}

Cargo cargoIn(const Topology& topology, const Box& box) {
    return {topology.level().verticesIn(box), topology.objectsIn(box)};
}

Box boundsOf(const Level& level, const Cargo& cargo) {
    Box box;
    for (const VertexId id : cargo.vertices) box.add(level.vertices[id].at);
    for (const ObjectId id : cargo.objects) box.add(level.objects[id].at);
    for (const WallSide side : sidesOf(level, level.sectorsListing(cargo.slabs))) box.add(level.segment(side).box());
    return box;
}

std::vector<FaceId> facesOf(const Topology& topology, std::vector<SectorId> sectors) {
    sortUnique(sectors);
    std::vector<FaceId> faces = topology.facesNaming(sectors);
    std::erase_if(faces, [&](FaceId id) { return !containsSorted(sectors, topology.face(id).sector); });
    return faces;
}

std::vector<FaceId> facesWithin(const Topology& topology, const std::vector<Point>& outline) {
    Box box;
    for (const Point point : outline) box.add(point);
    // Rounding may have bent the outline's walls a little way out of its box.
    const Box reach = box.grown(2 * topology.level().settings->lattice);
    std::vector<FaceId> faces = topology.facesNear(box);
    std::erase_if(faces, [&](FaceId id) {
        const Face& face = topology.face(id);
        return !reach.contains(face.rings[0]->box) || windingNumber(outline, face.innerPoint()) == 0;
    });
    return topology.inOrder(std::move(faces));
}

std::vector<RingPtr> borderOf(const Topology& topology, std::vector<SectorId> sectors) {
    sortUnique(sectors);
    std::vector<Chain> chains;
    std::unordered_map<Point, int> surplus;
    std::vector<RingPtr> own;
    for (const Area* area : areasOf(topology, sectors)) own.insert(own.end(), area->rings.begin(), area->rings.end());
    for (const RingPtr& ring : own) {
        for (std::size_t i = 0; i < ring->edges.size(); ++i) {
            const WallSide side = ring->edges[i].side;
            if (side.wall && containsSorted(sectors, topology.level().sectorOn(side.other()))) continue;
            chains.push_back({ring->points.data(), ring->edges.data(), i, 1, ring->edges.size()});
            ++surplus[ring->segment(i).from];
            --surplus[ring->segment(i).to];
        }
    }
    // Where sides disagree the edges do not link up, and each area has to stand for itself.
    const bool linked =
        std::all_of(surplus.begin(), surplus.end(), [](const auto& entry) { return entry.second == 0; });
    return linked ? linkRings(chains) : own;
}

std::vector<SectorId> connectedSectors(const Level& level, const std::vector<SectorId>& seeds,
                                       const std::function<bool(WallSide)>& passes) {
    std::vector<SectorId> found = seeds;
    std::unordered_set<SectorId> seen(seeds.begin(), seeds.end());
    // One search for all that are equally many steps away.
    for (std::ptrdiff_t done = 0; done < std::ssize(found);) {
        const std::vector<SectorId> wave(found.begin() + std::exchange(done, std::ssize(found)), found.end());
        for (const WallSide exit : sidesOf(level, wave)) {
            if (!level.walls[exit.wall].isOpening()) continue;
            const SectorId next = level.sectorOn(exit.other());
            if (!seen.contains(next) && passes(exit)) found.push_back(*seen.insert(next).first);
        }
    }
    return found;
}

std::vector<SectorId> sectorsCarriedBy(const Topology& topology, const Cargo& cargo) {
    if (cargo.vertices.size() < 3) return {};
    std::unordered_set<Point> moving;
    for (const VertexId id : cargo.vertices) moving.insert(topology.level().vertices[id].at);
    const auto carried = [&](const Area& area) {
        const std::vector<Point>& corners = area.rings[0]->points;
        return std::all_of(corners.begin(), corners.end(), [&](Point corner) { return moving.contains(corner); });
    };
    std::vector<SectorId> sectors;
    for (const FaceId id : topology.facesNear(boundsOf(topology.level(), cargo))) {
        for (const Area& area : topology.face(id).areas) {
            if (carried(area)) sectors.push_back(area.sector);
        }
    }
    sortUnique(sectors);
    std::unordered_set<SectorId> partly;
    for (const Area* area : areasOf(topology, sectors)) {
        if (!carried(*area)) partly.insert(area->sector);
    }
    std::erase_if(sectors, [&](SectorId id) { return partly.contains(id); });
    return sectors;
}

std::vector<TerrainId> terrainsCarriedBy(const Level& level, const std::vector<SectorId>& sectors) {
    std::vector<TerrainId> terrains;
    for (const SectorId id : sectors) {
        if (level.terrainOf(id)) terrains.push_back(level.sectors[id].terrain);
    }
    if (terrains.empty()) return {};
    sortUnique(terrains);
    for (const auto& [id, sector] : level.sectors) {
        if (!containsSorted(sectors, id)) std::erase(terrains, sector.terrain);
    }
    return terrains;
}

}  // namespace merlon
