#include "core/topology/layers.h"

#include "core/base/sorted.h"
#include "core/base/words.h"

namespace merlon {
namespace {

/// The layers of the item, or of the sectors beside it.
std::vector<Layer> layersAt(const Topology& topology, const Item& item) {
    const Level& level = topology.level();
    if (item.sector()) return {layerNamed(level, level.sectors[item.sector()].layer)};
    if (item.object()) return {layerNamed(level, level.objects[item.object()].layer)};
    if (item.tier()) return {layerNamed(level, level.sectors[level.sectorOn(item.side())].layer)};
    std::vector<Layer> layers;
    for (const WallId wall :
         item.wall() ? std::vector{item.wall()} : topology.walls().endingAt(level.vertices[item.vertex()].at)) {
        for (const Facing facing : kFacings) {
            if (const SectorId sector = level.sectorOn({wall, facing}))
                layers.push_back(layerNamed(level, level.sectors[sector].layer));
        }
    }
    return layers;
}

bool inherits(const Level& level, ObjectId id, bool Object::*flag) {
    for (; id; id = level.objects[id].parent) {
        if (level.objects[id].*flag) return true;
    }
    return false;
}

bool isGuarded(const Layer& layer) { return layer.hidden || layer.locked; }

}  // namespace

Layer layerNamed(const Level& level, Name name) {
    for (const Layer& layer : level.settings->layers) {
        if (layer.name == name) return layer;
    }
    return {name};
}

std::vector<Layer> layersOf(const Level& level) {
    std::vector<Layer> layers;
    const auto add = [&](Name name) {
        const auto named = [&](const Layer& layer) { return layer.name == name; };
        if (std::none_of(layers.begin(), layers.end(), named)) layers.push_back(layerNamed(level, name));
    };
    add({});
    for (const Layer& layer : level.settings->layers) add(layer.name);
    for (const auto& [id, sector] : level.sectors) add(sector.layer);
    for (const auto& [id, object] : level.objects) add(object.layer);
    return layers;
}

std::string layerTitle(Name name) { return name.empty() ? tr("Main") : name.text(); }

bool isHidden(const Topology& topology, const Item& item) {
    if (inherits(topology.level(), item.object(), &Object::hidden)) return true;
    if (topology.level().settings->layers.empty()) return false;
    const std::vector<Layer> layers = layersAt(topology, item);
    return !layers.empty() &&
           std::all_of(layers.begin(), layers.end(), [](const Layer& layer) { return layer.hidden; });
}

bool isUntouchable(const Topology& topology, const Item& item) {
    for (const auto flag : {&Object::hidden, &Object::locked}) {
        if (inherits(topology.level(), item.object(), flag)) return true;
    }
    if (topology.level().settings->layers.empty()) return false;
    const std::vector<Layer> layers = layersAt(topology, item);
    return std::any_of(layers.begin(), layers.end(), isGuarded);
}

Status checkLocks(const Topology& before, const Level& after) {
    const Level& level = before.level();
    const std::vector<Layer>& layers = level.settings->layers;
    if (std::none_of(layers.begin(), layers.end(), isGuarded) || layers != after.settings->layers) return {};

    const Changes changes = Changes::between(level, after);
    std::vector<Item> touched(changes.sectors.begin(), changes.sectors.end());
    touched.insert(touched.end(), changes.objects.begin(), changes.objects.end());
    std::vector<WallId> walls = before.wallsMovedBy(changes);
    for (const WallId wall : after.wallsUsing(changes.sides)) walls.push_back(wall);
    for (const WallId wall : walls) {
        const bool both = level.walls.contains(wall) && after.walls.contains(wall);
        for (const Facing facing : kFacings) {
            const SectorId was = level.walls.contains(wall) ? level.sectorOn({wall, facing}) : SectorId();
            const SectorId is = after.walls.contains(wall) ? after.sectorOn({wall, facing}) : SectorId();
            // A step that a neighbour's new height exposes may be given a texture.
            const bool kept =
                both && was == is && level.segment(wall) == after.segment(wall) &&
                (level.walls[wall].isOpening() || !was || *level.side({wall, facing}) == *after.side({wall, facing}));
            if (!kept) touched.insert(touched.end(), {Item(was), Item(is)});
        }
    }
    for (const Item& item : touched) {
        if (!item.existsIn(level)) continue;
        const Layer layer = layersAt(before, item)[0];
        if (layer.hidden) return Error{tr("that would change the hidden layer “%1”", layerTitle(layer.name))};
        if (layer.locked) return Error{tr("that would change the locked layer “%1”", layerTitle(layer.name))};
    }
    return {};
}

}  // namespace merlon
