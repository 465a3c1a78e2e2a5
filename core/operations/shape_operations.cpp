#include "core/edit/build/properties.h"
#include "core/edit/build/transform.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/kernel/move.h"
#include "core/operations/call.h"
#include "core/topology/topology.h"

namespace merlon {
namespace {

Result<Topology> draw(const Call& call) {
    Stroke stroke{call.in["points"].points()};
    call.in.read("close", stroke.closed);
    return drawOutdoors(call.topology, stroke, call.outdoors());
}

Result<Topology> move(const Call& call) {
    const std::vector<JsonField> by = call.in["by"].list(2, 2);
    const Point offset{toFixed(by[0].number(2 * kCoordinateRange)), toFixed(by[1].number(2 * kCoordinateRange))};
    const GameFacts facts = call.facts();
    return moveBy(call.topology, cargoOf(call.topology, call.selection()), offset,
                  call.valueOr("lock-textures", /*fallback=*/false) ? &facts : nullptr);
}

}  // namespace

OperationTable shapeOperations() {
    return {
        {"draw", draw},
        {"move", move},

        {"delete", [](const Call& c) { return deleteSelection(c.topology, c.selection()); }},
        {"delete-sector",
         [](const Call& c) -> Result<Topology> { return deleteSectors(c.topology, c.sectors(c.in["at"])); }},
        {"delete-wall", [](const Call& c) { return deleteWalls(c.topology, c.walls(c.in["at"])); }},
        {"join-sectors",
         [](const Call& c) -> Result<Topology> { return joinSectors(c.topology, c.sectors(c.in["at"])); }},
    };
}

}  // namespace merlon
