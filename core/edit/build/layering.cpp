#include "core/edit/build/layering.h"

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/slabs/slab_moves.h"
#include "core/topology/layers.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

Topology relabelled(const Topology& before, const std::vector<SectorId>& sectors, const std::vector<ObjectId>& objects,
                    Name layer) {
    Level level = before.level();
    for (const SectorId id : sectors) level.sectors.edit(id).layer = layer;
    for (const ObjectId id : objects) level.objects.edit(id).layer = layer;
    return before.updated(std::move(level));
}

}  // namespace

Topology setLayer(const Topology& before, const Layer& layer) {
    return changeSettings(before, [&](Settings& settings) {
        std::vector<Layer>& layers = settings.layers;
        const auto found =
            std::find_if(layers.begin(), layers.end(), [&](const Layer& other) { return other.name == layer.name; });
        (found == layers.end() ? layers.emplace_back() : *found) = layer;
        std::erase(layers, Layer());
    });
}

Topology moveToLayer(const Topology& before, const Selection& selection, Name layer) {
    const Topology listed = setLayer(before, layerNamed(before.level(), layer));
    std::vector<SectorId> sectors = selection.sectors();
    sortUnique(sectors);
    Level scratch = before.level();
    for (const SectorId slab : slabsGoingWith(scratch, sectors, [](const Sector&) { return false; }))
        sectors.push_back(slab);
    return relabelled(listed, sectors, cargoOf(before, selection).objects, layer);
}

Result<Topology> renameLayer(const Topology& before, Name layer, Name name) {
    const std::vector<Layer> layers = layersOf(before.level());
    const auto exists = [&](Name wanted) {
        return std::any_of(layers.begin(), layers.end(), [&](const Layer& other) { return other.name == wanted; });
    };
    if (layer.empty()) return Error{tr("the main layer cannot be renamed or removed")};
    if (!exists(layer)) return Error{tr("there is no layer “%1”", layer.text())};
    if (layer == name) return before;
    const Selection contents = contentsOf(before.level(), layer);
    return changeSettings(relabelled(before, contents.sectors(), contents.objects(), name), [&](Settings& settings) {
        if (exists(name)) std::erase_if(settings.layers, [&](const Layer& other) { return other.name == layer; });
        for (Layer& other : settings.layers) other.name = other.name == layer ? name : other.name;
    });
}

Selection contentsOf(const Level& level, Name layer) {
    std::vector<Item> items;
    for (const auto& [id, sector] : level.sectors) {
        if (sector.layer == layer) items.emplace_back(id);
    }
    for (const auto& [id, object] : level.objects) {
        if (object.layer == layer) items.emplace_back(id);
    }
    return Selection(items);
}

}  // namespace merlon
