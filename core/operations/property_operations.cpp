#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/edit/build/layering.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/property_copy.h"
#include "core/edit/build/search.h"
#include "core/edit/build/tagging.h"
#include "core/edit/objects/objects.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"
#include "core/level/tags.h"
#include "core/operations/call.h"
#include "core/operations/settable_fields.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

/// A key whose value is null is erased.
void readKeys(JsonFields& in, Extras& extras, std::string_view field = "keys") {
    const auto keys = in.find(field);
    if (!keys) return;
    if (!keys->json().is_object()) keys->refuse("an object");
    for (const auto& [spelling, value] : keys->json().items()) {
        const std::string key = lowerCase(spelling);
        if (const Status free = checkExtraKey(key); !free) throw Refusal(free.error().message);
        if (value.is_null()) {
            extras.erase(key);
        } else {
            extras.set(key, JsonField(value, '"' + key + '"').value());
        }
    }
}

Result<Topology> setSector(const Call& call) {
    const std::vector<SectorId> sectors = call.sectors(call.in["at"]);
    const auto terrain = call.in.find("terrain");
    return changeSectors(terrain ? orRefuse(setOnTerrain(call.topology, sectors, terrain->flag())) : call.topology,
                         sectors, [&](Sector& sector) { readSector(call, sector); });
}

Result<Topology> setWall(const Call& call) {
    JsonFields& in = call.in;
    const Topology textured = changeSides(call.topology, call.sides(in["at"]), [&](Side& side) {
        readSettableFields(call, side);
        readKeys(in, side.extras, "side-keys");
    });
    return changeWalls(textured, call.walls(in["at"]), [&](Wall& wall) {
        wall = withTagUnfolded(wall, *call.level().origin);
        readSettableFields(call, wall);
        wall = withTagFolded(wall, *call.level().origin);
        if (const auto tag = in.find("tag")) setTag(wall, tagFrom(call, *tag), *call.level().origin);
        readKeys(in, wall.extras);
        for (std::size_t bit = 0; bit < kWallFlagNames.size(); ++bit) {
            if (const auto flag = in.find(kWallFlagNames.at(bit))) wall.set(1U << bit, flag->flag());
        }
    });
}

Result<Topology> setObject(const Call& call) {
    JsonFields& in = call.in;
    return changeObjects(call.topology, call.objects(in["at"]), [&](Object& object) {
        if (in.find("thing") && !object.thing) object.thing.emplace();
        Thing thing = object.thing.value_or(Thing());
        in.read("thing", thing.type);
        readSettableFields(call, thing);
        readSettableFields(call, object);
        readComponents(call, object);
        readKeys(in, object.extras);
        if (object.thing) object.thing = thing;
    });
}

Result<Topology> setVertex(const Call& call) {
    Level level = call.level();
    for (const VertexId id : call.vertices(call.in["at"])) readKeys(call.in, level.vertices.edit(id).extras);
    return call.topology.updated(std::move(level));
}

Result<Topology> changeLayer(const Call& call) {
    Layer layer = layerNamed(call.level(), Name(call.in["layer"].text()));
    call.in.read("hidden", layer.hidden);
    call.in.read("locked", layer.locked);
    const Topology listed = setLayer(call.topology, layer);
    const auto name = call.in.find("name");
    return name ? renameLayer(listed, layer.name, Name(name->text())) : listed;
}

Result<Topology> replace(const Call& call) {
    const auto sought = static_cast<Sought>(call.in["what"].choice(kSoughtNames));
    const auto text = [&](const char* key) {
        return sought == Sought::Texture || call.in[key].json().is_string() ? call.in[key].text()
                                                                            : std::to_string(call.in[key].whole());
    };
    return replaceIn(call.topology, orRefuse(findItems(call.topology, sought, text("find"), call.facts())), sought,
                     text("find"), text("with"), call.facts());
}

Result<Topology> copyPropertiesTo(const Call& call) {
    const Selection targets = call.selection();
    if (targets.empty() || targets.begin()->vertex()) throw Refusal("only sectors, walls and objects have properties");
    const Item::Kind kind = targets.begin()->kind();
    const Item source = [&]() -> Item {
        if (kind == Item::Kind::Sector) return call.sectors(call.in["from"])[0];
        return kind == Item::Kind::Wall ? Item(call.walls(call.in["from"])[0]) : Item(call.objects(call.in["from"])[0]);
    }();
    ChosenProperties chosen = allProperties(kind, call.level(), call.facts());
    if (const auto only = call.in.find("only")) {
        const ChosenProperties all = std::exchange(chosen, {});
        const std::vector<std::string_view> keys(all.begin(), all.end());
        for (const JsonField& key : only->list(1)) chosen.emplace(keys[key.choice(keys)]);
    }
    return pasteProperties(call.topology, copyProperties(call.level(), source, call.facts()).value(), chosen, targets,
                           call.facts());
}

Result<Topology> tagRange(const Call& call) {
    const Selection selection = call.selection();
    const int step = call.valueOr("step", 1);
    if (std::abs(step) > 1000) call.in["step"].refuse("from -1000 to 1000");
    const int first = call.valueOr("first", firstOfFreeTags(call.level(), tagsNeededFor(selection), step));
    return tagInOrder(call.topology, selection, first, step, call.facts());
}

}  // namespace

void readSector(const Call& call, Sector& sector) {
    readSettableFields(call, sector);
    readKeys(call.in, sector.extras);
}

OperationTable propertyOperations() {
    return {
        {"set-sector", setSector},
        {"set-wall", setWall},
        {"set-object", setObject},
        {"set-vertex", setVertex},
        {"set-layer", changeLayer},
        {"replace", replace},
        {"tag-range", tagRange},
        {"set-side-sector",
         [](const Call& c) { return setSidesSector(c.topology, c.sides(c.in["at"]), c.sectors(c.in["sector"])[0]); }},
        {"copy-properties", copyPropertiesTo},
        {"move-to-layer",
         [](const Call& c) -> Result<Topology> {
             return moveToLayer(c.topology, c.selection(), Name(c.in["layer"].text()));
         }},
    };
}

}  // namespace merlon
