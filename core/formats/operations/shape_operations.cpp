#include "core/edit/draw.h"
#include "core/edit/erase.h"
#include "core/edit/move.h"
#include "core/edit/properties.h"
#include "core/edit/transform.h"
#include "core/formats/operations/call.h"
#include "core/topology/slopes.h"

namespace merlon {
namespace {

Result<Topology> draw(const Call& call) {
    Stroke stroke{call.in["points"].points()};
    call.in.read("close", stroke.closed);
    return drawWalls(call.topology, stroke);
}

Result<Topology> move(const Call& call) {
    const std::vector<Field> by = call.in["by"].list(2, 2);
    const Point offset{toFixed(by[0].number(2 * kCoordinateRange)), toFixed(by[1].number(2 * kCoordinateRange))};
    const GameFacts facts = call.facts();
    return moveBy(call.topology, cargoOf(call.topology, call.selection()), offset,
                  call.valueOr("lock-textures", false) ? &facts : nullptr);
}

Result<Topology> place(const Call& call) {
    const std::vector<Field> at = call.in["at"].list(2, 3);
    const Point point = pointAt(at[0].number(kCoordinateRange), at[1].number(kCoordinateRange));
    Object object = newThing(call.level(), call.in["thing"].whole(), point);
    call.in.read("angle", object.angle);
    if (const auto scale = call.in.find("scale")) object.extras.setNumber("scale", scale->number(), 1);
    if (at.size() == 3) {
        const SectorId sector = call.topology.sectorAt(point);
        const double floor =
            sector ? Slopes(call.topology).plane(call.level(), sector, FlatKind::Floor).heightAt(point) : 0;
        object.height = std::clamp<double>(at[2].number(kHeightRange) - floor, -kHeightRange, kHeightRange);
    }
    return placeObject(call.topology, std::move(object));
}

}  // namespace

OperationTable shapeOperations() {
    return {
        {"draw", draw},
        {"move", move},
        {"place", place},
        {"delete", [](const Call& c) { return deleteSelection(c.topology, c.selection()); }},
        {"delete-sector",
         [](const Call& c) -> Result<Topology> { return deleteSectors(c.topology, c.sectors(c.in["at"])); }},
        {"delete-wall", [](const Call& c) { return deleteWalls(c.topology, c.walls(c.in["at"])); }},
        {"join-sectors",
         [](const Call& c) -> Result<Topology> { return joinSectors(c.topology, c.sectors(c.in["at"])); }},
    };
}

}  // namespace merlon
