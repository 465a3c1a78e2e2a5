#include "core/topology/queries.h"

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
    if (sectors.empty()) return areas;
    for (const auto& [id, face] : topology.faces()) {
        for (const Area& area : face->areas) {
            if (containsSorted(sectors, area.sector)) areas.push_back(&area);
        }
    }
    return areas;
}

Cargo cargoOf(const Topology& topology, const Selection& selection) {
    const Level& level = topology.level();
    Cargo cargo{selection.vertices(), selection.objects()};
    std::vector<WallId> walls = selection.walls();
    for (const WallSide side : sidesOf(level, selection.sectors())) walls.push_back(side.wall);

    const std::vector<const Area*> areas = areasOf(topology, selection.sectors());
    std::vector<BoxTree::Item> boxes;
    for (const Area* area : areas) {
        boxes.push_back({area->rings[0]->box, static_cast<std::uint32_t>(boxes.size())});
        for (const RingPtr& hole : std::span(area->rings).subspan(1)) {
            topology.walls().touching(hole->box, [&](WallId wall, const Segment& segment) {
                if (hole->encloses(segment.middle())) walls.push_back(wall);
            });
        }
    }
    const BoxTree tree(boxes);
    for (const auto& [id, object] : level.objects) {
        tree.touching({object.at, object.at}, [&, id = id, at = object.at](std::uint32_t area) {
            if (areas[area]->rings[0]->encloses(at)) cargo.objects.push_back(id);
        });
    }
    for (const WallId wall : walls)
        cargo.vertices.insert(cargo.vertices.end(), {level.walls[wall].from, level.walls[wall].to});
    sortUnique(cargo.vertices);
    sortUnique(cargo.objects);
    return cargo;
}

Cargo cargoIn(const Level& level, const Box& box) {
    Cargo cargo;
    for (const auto& [id, vertex] : level.vertices) {
        if (box.contains(vertex.at)) cargo.vertices.push_back(id);
    }
    for (const auto& [id, object] : level.objects) {
        if (box.contains(object.at)) cargo.objects.push_back(id);
    }
    return cargo;
}

Box boundsOf(const Level& level, const Cargo& cargo) {
    Box box;
    for (const VertexId id : cargo.vertices) box.add(level.vertices[id].at);
    for (const ObjectId id : cargo.objects) box.add(level.objects[id].at);
    return box;
}

}  // namespace merlon
