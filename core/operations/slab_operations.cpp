#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/transform.h"
#include "core/edit/houses/openings.h"
#include "core/edit/houses/roofs.h"
#include "core/edit/slabs/slab_movers.h"
#include "core/edit/slabs/water.h"
#include "core/geometry/predicates.h"
#include "core/operations/call.h"
#include "core/operations/settable_fields.h"
#include "core/topology/poses.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

template <class Made>
Result<Topology> topologyOf(const Result<Made>& made) {
    return made ? Result<Topology>(made->topology) : made.error();
}

Shape shapeFrom(const JsonField& field) {
    Shape shape(1);
    for (const JsonField& corner : field.list(3)) shape[0].push_back(corner.point());
    return shape;
}

/// The fields that `add-slab` and `set-slab` share.
void readSlab(const Call& call, Sector& slab) {
    if (const auto kind = call.in.find("kind"))
        setSlabKind(slab, static_cast<Slab::Kind>(kind->choice(kSlabKindNames)), call.level(), call.facts());
    if (const auto texture = call.in.find("texture"))
        slab.floor.texture = slab.ceiling.texture = slab.slab.value().edges = texture->texture();
    for (const auto& [name, kind] :
         {std::pair<std::string, FlatKind>("bottom", FlatKind::Floor), {"top", FlatKind::Ceiling}}) {
        if (const auto height = call.in.find(name)) slab.flat(kind).moveTo(height->number(kHeightRange));
        call.in.read(name + "-texture", slab.flat(kind).texture);
    }
    slab.slab.value().shades |= call.in.find("light").has_value();
    call.in.read("light", slab.light);
    if (const auto tag = call.in.find("tag")) slab.tag = tagFrom(call, *tag);
    readSettableFields(call, slab.slab.value());
}

Result<Topology> addSlabTo(const Call& call) {
    Sector slab = newSlab(call.level(), Slab::Kind::Solid, call.in["bottom"].number(kHeightRange),
                          call.in["top"].number(kHeightRange), call.facts());
    readSlab(call, slab);
    if (const auto points = call.in.find("points")) return topologyOf(laySlab(call.topology, shapeFrom(*points), slab));
    return topologyOf(addSlab(call.topology, call.sectors(call.in["at"]), slab));
}

Result<Topology> setSlab(const Call& call) {
    const std::vector<SectorId> slabs = call.sectors(call.in["at"]);
    if (!std::ranges::all_of(slabs, [&](SectorId id) { return call.level().isSlab(id); }))
        throw Refusal(R"("at" must be [x, y, z], a point in one of the level's own slabs)");
    return changeSectors(call.topology, slabs, [&](Sector& slab) { readSlab(call, slab); });
}

Result<Topology> cutOpeningAt(const Call& call) {
    const Point at = call.in["at"].point();
    const WallSide side = call.sides(call.in["at"])[0];
    const double ground = std::min(groundUnder(call.topology, at),
                                   heightOf(call.topology, call.level().sectorOn(side), FlatKind::Floor, at));
    const double height = call.valueOr("height", ground + kStoreyHeight / 2);
    const auto kind = static_cast<Opening>(call.in["kind"].choice(kOpeningNames));
    Result<Topology> cut = cutOpening(call.topology, side, at, height, kind, call.facts());
    for (const WallId id : wallsByDistance(call.topology, at, toFixed(kWallThickness))) {
        if (!cut) cut = cutOpening(call.topology, {id, Facing::Front}, at, height, kind, call.facts());
    }
    return cut;
}

Result<Topology> roof(const Call& call) {
    RoofOptions options;
    if (const auto kind = call.in.find("kind")) options.kind = static_cast<Roof>(kind->choice(kRoofNames));
    call.in.read("pitch", options.pitch);
    call.in.read("eaves", options.eaves);
    return putRoof(call.topology, call.sectors(call.in["at"]), options, call.facts());
}

}  // namespace

OperationTable slabOperations() {
    return {
        {"add-slab", addSlabTo},
        {"set-slab", setSlab},
        {"cut-slabs",
         [](const Call& c) {
             return cutHole(c.topology, shapeFrom(c.in["points"]), c.in["bottom"].number(kHeightRange),
                            c.in["top"].number(kHeightRange));
         }},
        {"fill-water",
         [](const Call& c) {
             return topologyOf(
                 fillWithWater(c.topology, c.in["at"].point(), c.in["height"].number(kHeightRange), c.facts()));
         }},
        {"make-gate", [](const Call& c) { return makeGate(c.topology, c.sectors(c.in["at"]), c.facts()); }},
        {"make-house", [](const Call& c) { return topologyOf(makeHouse(c.topology, c.sectors(c.in["at"]))); }},
        {"add-storey", [](const Call& c) { return topologyOf(addStorey(c.topology, c.sectors(c.in["at"]))); }},
        {"thick-wall",
         [](const Call& c) {
             return topologyOf(drawThickWall(c.topology, c.in["points"].points(),
                                             c.valueOr("thickness", kWallThickness),
                                             c.valueOr("height", -1.0 * kHeightRange)));
         }},
        {"cut-opening", cutOpeningAt},
        {"roof", roof},
        {"battlements",
         [](const Call& c) { return addBattlements(c.topology, parapetsOf(c.topology, c.selection())); }},
    };
}

}  // namespace merlon
