#include "core/editor/collision_overlay.h"

#include "core/geometry/fill.h"
#include "core/render/overlay.h"
#include "core/topology/poses.h"

namespace merlon {

DebugDraw collisionOverlayOf(const Reach& reach, const Topology& topology) {
    constexpr std::array kColours{rgb(240, 70, 60), rgb(245, 240, 90), rgb(90, 170, 255), rgb(240, 100, 240)};
    constexpr Colour kGreen = rgb(60, 230, 110, 70);
    const auto onFloor = [&](SectorId sector, const std::optional<Item>& storey, Point point) {
        const Item floor = storey.value_or(Item(sector, FlatKind::Floor));
        return lifted(point, heightOf(topology, floor.sector(), floor.flat().value(), point) + 0.5);
    };
    DebugDraw shapes;
    for (const auto& [id, storey] : reach.storeys) {
        for (const Area& area : topology.face(id).areas) {
            // Flat triangles would cut through hills, so there they go far below: only the plan shows them.
            const auto corner = [&, &storey = storey](Point point) {
                return topology.groundOf(area.sector) && !storey ? lifted(point, -kHeightRange)
                                                                 : onFloor(area.sector, storey, point);
            };
            const Fill filled = fill(outlinesOf(area.rings));
            for (std::size_t i = 0; i < filled.corners.size(); i += 3)
                shapes.triangle(corner(filled.points[filled.corners[i]]), corner(filled.points[filled.corners[i + 1]]),
                                corner(filled.points[filled.corners[i + 2]]), kGreen);
        }
    }
    for (const auto& [kind, side, storey] : reach.obstacles) {
        const SectorId sector = topology.level().sectorOn(side);
        const Segment segment = topology.level().segment(side);
        const std::vector<Overlay::Spot> spots = topology.groundOf(sector)
                                                     ? drapedLine(topology, segment)
                                                     : std::vector<Overlay::Spot>{{segment.from}, {segment.to}};
        for (std::size_t i = 1; i < spots.size(); ++i)
            shapes.line(onFloor(sector, storey, spots[i - 1].at), onFloor(sector, storey, spots[i].at),
                        {.colour = kColours.at(static_cast<std::size_t>(kind)),
                         .width = kind == Reach::Obstacle::Kind::Blocking ? 2.0F : 3.0F});
    }
    return shapes;
}

}  // namespace merlon
