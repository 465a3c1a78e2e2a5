#include "core/base/text.h"
#include "core/formats/json/json_line.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/merlon/terrain_records.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

void write(JsonLine& out, const Action& action) {
    out.number("special", action.special);
    std::vector<std::string> args;
    for (const int arg : action.args) args.push_back(std::to_string(arg));
    while (!args.empty() && args.back() == "0") args.pop_back();
    if (!args.empty()) out.raw("args", jsonList(args));
}

void write(JsonLine& out, const Vertex& vertex) {
    out.raw("at", jsonPoint(vertex.at)).flag("from-nodes", vertex.fromNodes);
}

void write(JsonLine& out, const Wall& wall) {
    out.id("from", wall.from).id("to", wall.to).id("front", wall.front).id("back", wall.back);
    write(out.bits("flags", wall.flags, kWallFlagNames).flag("closed", wall.closed).number("tag", wall.tag),
          wall.action);
}

void write(JsonLine& out, const Side& side) {
    out.id("sector", side.sector).text("upper", side.upper.text()).text("middle", side.middle.text());
    out.text("lower", side.lower.text()).number("offset-x", side.offsetX).number("offset-y", side.offsetY);
}

void write(JsonLine& out, const Sector& sector) {
    for (const FlatKind kind : kFlatKinds) {
        const std::string which = kind == FlatKind::Floor ? "floor" : "ceiling";
        const Flat& flat = sector.flat(kind);
        out.raw(which, numberText(flat.height)).text(which + "-texture", flat.texture.text());
        if (const auto& p = flat.slope) {
            out.raw(which + "-slope",
                    jsonList({numberText(p->a), numberText(p->b), numberText(p->c), numberText(p->d)}));
        }
    }
    out.raw("light", std::to_string(sector.light)).number("special", sector.special).number("tag", sector.tag);
    out.text("layer", sector.layer.text()).id("terrain", sector.terrain).number("roof", sector.roof);
    out.text("roof-texture", sector.roofTexture.text())
        .number("levelling", sector.levelling)
        .number("plinth", sector.plinth);
}

void write(JsonLine& out, const Object& object) {
    out.text("name", object.name.text()).id("parent", object.parent);
    out.raw("at", jsonPoint(object.at)).number("height", object.height).number("angle", object.angle);
    out.number("pitch", object.pitch).number("roll", object.roll);
    const auto [x, y, z] = object.scale;
    if (object.scale != Object().scale) out.raw("scale", jsonList({numberText(x), numberText(y), numberText(z)}));
    out.flag("hidden", object.hidden).flag("locked", object.locked).text("layer", object.layer.text());
    JsonLine components;
    for (const auto& [type, properties] : *object.components) {
        properties.empty() ? components.raw(type.text(), "{}") : components.extras(type.text(), properties);
    }
    if (!object.components->empty()) out.raw("components", components.str());
    if (!object.thing) return;
    JsonLine thing;
    thing.raw("type", std::to_string(object.thingType())).bits("flags", object.thing->flags, kThingFlagNames);
    write(thing.number("tag", object.thing->tag), object.thing->action);
    out.raw("thing", thing.str());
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
    map.extras("keys", origin.keys).text("marker", origin.markerBytes);

    std::string out = "{\n\"format\": \"merlon-level\",\n\"version\": " + std::to_string(kLevelFileVersion);
    out += ",\n\"map\": " + map.str() + ",\n\"settings\": " + settingsLine(*level.settings).str();
    const auto record = [](const auto& entry) {
        JsonLine line;
        write(line.id("id", entry.first), entry.second);
        line.extras("extras", entry.second.extras);
        return line;
    };
    appendList(out, "vertices", level.vertices, record);
    appendList(out, "walls", withTagsUnfolded(level).walls, record);
    appendList(out, "sides", level.sides, record);
    appendList(out, "sectors", level.sectors, record);
    appendList(out, "objects", level.objects, record);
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
