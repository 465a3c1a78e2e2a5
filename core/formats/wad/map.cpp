#include "core/formats/wad/map.h"

#include "core/base/text.h"
#include "core/edit/landscape.h"
#include "core/edit/objects.h"
#include "core/formats/references.h"
#include "core/formats/udmf/udmf.h"
#include "core/formats/wad/binary_map.h"

namespace merlon {
namespace {

bool isTable(std::string_view name) {
    return name == "THINGS" || name == "LINEDEFS" || name == "SIDEDEFS" || name == "VERTEXES" || name == "SECTORS";
}

void warnOfEntities(const Level& level, Warnings& warnings) {
    std::size_t others = 0;
    std::size_t adorned = 0;
    for (const auto& [id, object] : level.objects) {
        const Object plain{.at = object.at,
                           .height = object.height,
                           .angle = object.angle,
                           .thing = object.thing,
                           .layer = object.layer,
                           .extras = object.extras};
        others += !object.isThing;
        adorned += object.isThing && object != plain;
    }
    if (others > 0) warnings.push_back("a WAD holds only Doom's things: left out " + counted(others, "other object"));
    if (adorned > 0)
        warnings.push_back("a WAD cannot hold the name, parent, tilt, scale or components of " +
                           counted(adorned, "thing"));
    if (!level.settings->environment.empty())
        warnings.emplace_back("a WAD cannot hold the level's light, fog and sky settings");
}

void warnOfOutdoors(const Level& level, Warnings& warnings) {
    std::array<std::size_t, 3> counts{};
    for (const auto& [id, sector] : level.sectors) {
        counts[0] += level.terrainOf(id) != nullptr;
        counts[1] += sector.isRoofed();
    }
    for (const auto& [id, wall] : level.walls) counts[2] += wall.closed;
    if (counts[0] > 0)
        warnings.push_back("a WAD cannot hold terrain: it is a level floor in " + counted(counts[0], "sector"));
    if (counts[1] > 0) warnings.push_back("a WAD cannot hold the roof of " + counted(counts[1], "sector"));
    if (counts[2] > 0)
        warnings.push_back("a WAD holds " + counted(counts[2], "closed wall") +
                           " as blocking openings with a middle texture");
}

void warnOfRenumberedActions(const Level& level, MapFormat format, Warnings& warnings) {
    std::size_t actions = 0;
    std::size_t identifiers = 0;
    constexpr int kLineSetIdentification = 121;
    for (const auto& [id, wall] : level.walls) {
        actions += wall.action.special != 0;
        identifiers += wall.action.special == kLineSetIdentification;
    }
    const bool fromHexen = level.origin->hasHexenActions();
    if (format != MapFormat::Udmf && fromHexen != (format == MapFormat::Hexen) && actions > 0) {
        warnings.push_back("the actions of " + counted(actions, "wall") + " keep their " +
                           (fromHexen ? "Hexen" : "Doom") + " numbers, which mean something else in this format");
    }
    if (format == MapFormat::Udmf && level.origin->format == MapFormat::Hexen && identifiers > 0) {
        warnings.push_back("UDMF ignores Line_SetIdentification, which " + counted(identifiers, "wall") +
                           " use: give them tags");
    }
}

}  // namespace

Result<Level> readMap(const Wad& wad, const Wad::Map& map) {
    const std::span<const Wad::Entry> lumps = wad.lumpsOf(map);
    const bool text = map.format == MapFormat::Udmf;
    Result<Level> level = text ? readUdmf(lumps[1].bytes) : readBinaryMap(lumps, map.format);
    if (!level) return level.error().in(map.name);
    if (const Status linked = checkReferences(*level); !linked) return linked.error().in(map.name);

    Origin origin = *level->origin;
    origin.mapName = map.name;
    origin.format = map.format;
    origin.markerBytes = lumps[0].bytes;
    for (const Wad::Entry& lump : lumps.subspan(2)) {
        const bool structural = text ? lump.name == "ENDMAP" : isTable(lump.name);
        if (!structural && !isNodeLump(lump.name)) origin.lumps.push_back({lump.name, std::string(lump.bytes)});
    }
    level->origin = std::move(origin);
    adoptCommonTextures(*level);
    return level;
}

Result<std::vector<Lump>> writeMap(const Level& level, const std::string& name, MapFormat format, Warnings& warnings) {
    const auto plain = [](char c) { return c > ' ' && c < 127; };
    if (name.empty() || name.size() > 8 || !std::all_of(name.begin(), name.end(), plain)) {
        return Error{"the map name \"" + name + "\" is not 1 to 8 ASCII characters without spaces"};
    }
    const Level kept = withoutTerrain(withThingsOnly(level));
    warnOfOutdoors(level, warnings);
    warnOfEntities(level, warnings);
    warnOfRenumberedActions(kept, format, warnings);
    std::vector<Lump> lumps{{upperCase(name), kept.origin->markerBytes}};
    const std::vector<Lump>& extra = kept.origin->lumps;
    if (format == MapFormat::Udmf) {
        lumps.push_back({"TEXTMAP", writeUdmf(kept, warnings)});
        lumps.insert(lumps.end(), extra.begin(), extra.end());
        lumps.push_back({"ENDMAP", {}});
        return lumps;
    }
    const Result<std::vector<Lump>> tables = writeBinaryMap(kept, format, warnings);
    if (!tables) return tables.error();
    lumps.insert(lumps.end(), tables->begin(), tables->end());

    const auto behavior =
        std::find_if(extra.begin(), extra.end(), [](const Lump& lump) { return lump.name == "BEHAVIOR"; });
    if (format == MapFormat::Hexen) {
        // The lump is what marks a Hexen map. This one has no scripts and no strings.
        using namespace std::string_literals;
        lumps.push_back(behavior != extra.end() ? *behavior : Lump{"BEHAVIOR", "ACS\0\x08\0\0\0\0\0\0\0\0\0\0\0"s});
    }
    for (const Lump& lump : extra) {
        if (lump.name == "SCRIPTS") {
            lumps.push_back(lump);
        } else if (lump.name != "BEHAVIOR" || format != MapFormat::Hexen) {
            warnings.push_back("this format cannot hold the map's " + lump.name + " lump");
        }
    }
    return lumps;
}

}  // namespace merlon
