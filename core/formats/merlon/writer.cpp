#include "core/base/text.h"
#include "core/formats/json/json_line.h"
#include "core/formats/merlon/instance_records.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/merlon/record_fields.h"
#include "core/formats/merlon/terrain_records.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

/// What an object or a sector has besides its fields.
void writeParts(JsonLine& out, const Object& object) {
    JsonLine components;
    for (const auto& [type, properties] : *object.components) {
        properties.empty() ? components.raw(type.text(), "{}") : components.extras(type.text(), properties);
    }
    if (!object.components->empty()) out.raw("components", components.str());
    if (!object.thing) return;
    JsonLine thing;
    writeFields(thing, *object.thing);
    out.raw("thing", thing.str());
}

void writeParts(JsonLine& out, const Sector& sector) {
    std::vector<std::string> slabs;
    for (const SectorId id : *sector.slabs) slabs.push_back(std::to_string(id.value));
    if (!slabs.empty()) out.raw("slabs", jsonList(slabs));
    if (!sector.slab) return;
    JsonLine slab;
    writeFields(slab, *sector.slab);
    out.raw("slab", slab.str());
}

template <class Items, class Line>
void appendList(std::string& out, std::string_view key, const Items& items, const Line& line) {
    if (items.empty()) return;
    out.append(",\n\"").append(key).append("\": [");
    std::string_view separator = "\n";
    for (const auto& item : items) out.append(std::exchange(separator, ",\n")).append(line(item).str());
    out += "\n]";
}

JsonLine settingsLine(const Settings& settings) {
    JsonLine out;
    out.raw("lattice", coordinateText(settings.lattice)).raw("wall-texture", jsonText(settings.wallTexture.text()));
    out.raw("floor-texture", jsonText(settings.floorTexture.text()))
        .raw("ceiling-texture", jsonText(settings.ceilingTexture.text()));
    std::vector<std::string> paths;
    for (const std::string& path : settings.resources) paths.push_back(jsonText(path));
    if (!paths.empty()) out.raw("resources", jsonList(paths));
    std::vector<std::string> layers;
    for (const auto& [name, hidden, locked] : settings.layers) {
        layers.push_back(
            JsonLine().raw("name", jsonText(name.text())).flag("hidden", hidden).flag("locked", locked).str());
    }
    if (!layers.empty()) out.raw("layers", jsonList(layers));
    out.extras("environment", settings.environment);
    return out;
}

}  // namespace

std::string writeLevelFile(const Level& level) {
    const Origin& origin = *level.origin;
    JsonLine map;
    map.raw("name", jsonText(origin.mapName)).text("format", kMapFormatNames.at(static_cast<int>(origin.format)));
    map.text("game", origin.game).flag("uncompiled-acs", origin.hasUncompiledAcs);
    map.extras("keys", origin.keys).text("marker", origin.markerBytes);

    std::string out = "{\n\"format\": \"merlon-level\",\n\"version\": " + std::to_string(kLevelFileVersion);
    out += ",\n\"map\": " + map.str() + ",\n\"settings\": " + settingsLine(*level.settings).str();
    const auto record = [](const auto& entry) {
        JsonLine line;
        writeFields(line.id("id", entry.first), entry.second);
        if constexpr (requires { writeParts(line, entry.second); }) writeParts(line, entry.second);
        line.extras("extras", entry.second.extras);
        return line;
    };
    appendList(out, "vertices", level.vertices, record);
    appendList(out, "walls", withTagsUnfolded(level).walls, record);
    appendList(out, "sides", level.sides, record);
    appendList(out, "sectors", level.sectors, record);
    appendList(out, "objects", level.objects, record);
    appendList(out, "instances", level.instances,
               [](const auto& entry) { return instanceLine(entry.first, entry.second); });
    appendList(out, "terrains", level.terrains,
               [](const auto& entry) { return terrainLine(entry.first, entry.second); });
    appendList(out, "tiles", tileLines(level), [](const JsonLine& line) { return line; });
    appendList(out, "blocks", origin.blocks, [](const ForeignBlock& block) {
        return JsonLine().text("kind", block.kind.text()).extras("keys", block.keys);
    });
    appendList(out, "lumps", origin.lumps,
               [](const Lump& lump) { return JsonLine().raw("name", jsonText(lump.name)).text("bytes", lump.bytes); });
    return out + "\n}\n";
}

}  // namespace merlon
