#include "core/edit/texture/texturing.h"
#include "core/operations/call.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

Result<Topology> paint(const Call& call) {
    std::vector<Item> surfaces = call.surfaces();
    if (call.valueOr("flood", /*fallback=*/false)) {
        for (const Item& seed : call.surfaces()) {
            for (const Item& reached : floodFrom(call.topology, seed)) surfaces.push_back(reached);
        }
    }
    return paintSurfaces(call.topology, surfaces, call.in["texture"].texture(), call.facts());
}

Result<Topology> align(const Call& call) {
    Topology after = call.topology;
    for (const Item& seed : call.surfaces()) after = alignTextures(after, seed, call.facts());
    return after;
}

Result<Topology> placeTexture(const Call& call) {
    const Topology placed = changePlacements(call.topology, call.surfaces(), [&](TexturePlacement& placement) {
        call.in.read("offset-x", placement.offsetX);
        call.in.read("offset-y", placement.offsetY);
        call.in.read("scale-x", placement.scaleX);
        call.in.read("scale-y", placement.scaleY);
        call.in.read("rotation", placement.rotation);
    });
    const auto unpegged = call.in.find("unpegged");
    return unpegged ? setUnpegged(placed, call.surfaces(), unpegged->flag()) : placed;
}

}  // namespace

OperationTable textureOperations() {
    return {
        {"paint", paint},
        {"align-texture", align},
        {"align-flat",
         [](const Call& c) -> Result<Topology> {
             return alignFlatsTo(c.topology, c.flats(), c.level().segment(c.sides(c.in["wall"])[0]), c.facts());
         }},
        {"place-texture", placeTexture},
        {"fit-texture",
         [](const Call& c) -> Result<Topology> { return fitTextures(c.topology, c.surfaces(), c.facts()); }},
    };
}

}  // namespace merlon
