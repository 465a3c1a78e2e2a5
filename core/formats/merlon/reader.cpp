#include <nlohmann/json.hpp>

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/formats/json/fields.h"
#include "core/formats/merlon/instance_records.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/merlon/record_fields.h"
#include "core/formats/merlon/terrain_records.h"
#include "core/formats/references.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"
#include "core/level/tags.h"
#include "core/terrain/heightmap.h"

namespace merlon {
namespace {

/// What an object or a sector has besides its fields.
void readParts(JsonFields& in, Object& object) {
    if (const auto components = in.find("components")) {
        for (const auto& [type, properties] : components->members()) object.setComponent(type, properties.extras());
    }
    if (!in.find("thing")) return;
    JsonFields thing(in["thing"]);
    readFields(thing, object.thing.emplace());
    thing.finish();
}

void readParts(JsonFields& in, Sector& sector) {
    if (const auto listed = in.find("slabs")) {
        std::vector<SectorId> slabs;
        for (const JsonField& id : listed->list()) slabs.emplace_back(idNumberFrom(id));
        sortUnique(slabs);
        sector.slabs = std::move(slabs);
    }
    if (!in.find("slab")) return;
    JsonFields slab(in["slab"]);
    readFields(slab, sector.slab.emplace());
    slab.finish();
}

template <class IdType, class Record>
bool addRecord(const Json& json, const std::string& kind, Table<IdType, Record>& table) {
    IdType id;
    try {
        JsonFields in(JsonField(json, kind));
        id = IdType(idNumberFrom(in["id"]));
        if (table.contains(id)) throw Refusal("the id is used twice");
        Record record;
        readFields(in, record);
        if constexpr (requires { readParts(in, record); }) readParts(in, record);
        in.read("extras", record.extras);
        in.finish();
        table.put(id, std::move(record));
    } catch (const Refusal& refusal) {
        throw Refusal(kind + (id ? " " + std::to_string(id.value) : " without an id") + ": " + refusal.what());
    }
    return true;
}

Origin originFrom(JsonFields in) {
    Origin origin;
    in.read("name", origin.mapName);
    if (const auto format = in.find("format")) origin.format = static_cast<MapFormat>(format->choice(kMapFormatNames));
    in.read("game", origin.game);
    in.read("uncompiled-acs", origin.hasUncompiledAcs);
    in.read("keys", origin.keys);
    in.read("marker", origin.markerBytes);
    in.finish();
    return origin;
}

Settings settingsFrom(JsonFields in) {
    Settings settings;
    if (const auto lattice = in.find("lattice")) {
        settings.lattice = toFixed(lattice->number(1024));
        if (settings.lattice < 1) lattice->refuse("above 0");
    }
    in.read("wall-texture", settings.wallTexture);
    in.read("floor-texture", settings.floorTexture);
    in.read("ceiling-texture", settings.ceilingTexture);
    if (const auto resources = in.find("resources")) {
        for (const JsonField& path : resources->list()) settings.resources.push_back(path.text());
    }
    in.read("environment", settings.environment);
    if (const auto layers = in.find("layers")) {
        for (const JsonField& field : layers->list()) {
            JsonFields entry(field);
            Layer& layer = settings.layers.emplace_back(Layer{Name(entry["name"].text())});
            entry.read("hidden", layer.hidden);
            entry.read("locked", layer.locked);
            entry.finish();
        }
    }
    in.finish();
    return settings;
}

void checkVersion(JsonFields& in) {
    const auto format = in.find("format");
    if (!format || format->json() != "merlon-level")
        throw Refusal(R"(not a Merlon level: it lacks "format": "merlon-level")");
    const int version = in["version"].whole();
    if (version > kLevelFileVersion) {
        throw Refusal("the level was saved by a newer Merlon: its format version is " + std::to_string(version) +
                      ", and this one reads up to " + std::to_string(kLevelFileVersion));
    }
    if (version < 1) in["version"].refuse("at least 1");
}

void readTerrains(const std::vector<JsonField>& terrains, const std::vector<JsonField>& tiles, Level& level) {
    std::string where;
    try {
        for (const JsonField& field : terrains) {
            where = "a terrain";
            JsonFields in(field);
            const auto id = TerrainId(idNumberFrom(in["id"]));
            where = "terrain " + std::to_string(id.value);
            if (level.terrains.contains(id)) throw Refusal("the id is used twice");
            level.terrains.put(id, terrainFrom(in));
            in.finish();
            if (const Status few = checkSampleCount(level); !few) throw Refusal(few.error().message);
        }
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            where = "terrain tile " + std::to_string(i + 1) + " of " + std::to_string(tiles.size());
            JsonFields in(tiles[i]);
            addTile(in, level);
        }
    } catch (const Refusal& refusal) {
        throw Refusal(where + ": " + refusal.what());
    }
    for (const auto& [id, terrain] : level.terrains) {
        if (const Status fits = checkTerrain(terrain); !fits) throw Refusal(fits.error().message);
    }
}

void readHeader(JsonFields& in, Level& level) {
    if (const auto settings = in.find("settings")) level.settings = settingsFrom(JsonFields(*settings));
    const auto map = in.find("map");
    Origin origin = map ? originFrom(JsonFields(*map)) : Origin();
    const auto each = [&](std::string_view key) { return in.find(key) ? in[key].list() : std::vector<JsonField>(); };
    for (const JsonField& field : each("blocks")) {
        JsonFields block(field);
        if (!isUdmfKey(block["kind"].text())) block["kind"].refuse("letters, digits and underscores");
        origin.blocks.push_back({Name(block["kind"].text())});
        block.read("keys", origin.blocks.back().keys);
        block.finish();
    }
    for (const JsonField& field : each("lumps")) {
        JsonFields lump(field);
        origin.lumps.push_back({lump["name"].text()});
        lump.read("bytes", origin.lumps.back().bytes);
        lump.finish();
    }
    level.origin = std::move(origin);
    for (const JsonField& field : each("instances")) addInstance(field, level);
    readTerrains(each("terrains"), each("tiles"), level);
    // The parser has taken the records out of these.
    for (const char* table : {"vertices", "walls", "sides", "sectors", "objects"}) {
        for (const JsonField& stray : each(table)) stray.refuse("an object");
    }
    in.finish();
}

}  // namespace

Result<Level> readLevelFile(std::string_view bytes) {
    const std::string text = decodedText(bytes);
    if (trimmed(text).empty()) return Error{"the file is empty"};
    return refusalsAsErrors([&] {
        Level level;
        expectCheckpoints(std::ranges::count(text, '\n'));
        // A record that makes no sense may be a newer version's, and that is the better thing to say.
        std::optional<std::string> firstFault;
        const Json root = parseJson(text, [&](const std::string& spelling, const Json& json) {
            checkpoint();
            try {
                const std::string key = lowerCase(spelling);
                return (key == "vertices" && addRecord(json, "vertex", level.vertices)) ||
                       (key == "walls" && addRecord(json, "wall", level.walls)) ||
                       (key == "sides" && addRecord(json, "side", level.sides)) ||
                       (key == "sectors" && addRecord(json, "sector", level.sectors)) ||
                       (key == "objects" && addRecord(json, "object", level.objects));
            } catch (const Refusal& refusal) {
                if (!firstFault) firstFault = refusal.what();
                return true;
            }
        });
        JsonFields in(JsonField(root, "a Merlon level"));
        checkVersion(in);
        if (firstFault) throw Refusal(*firstFault);
        readHeader(in, level);
        if (const Status linked = checkReferences(level); !linked) throw Refusal(linked.error().message);
        return withTagsFolded(std::move(level));
    });
}

}  // namespace merlon
