#include "core/formats/wad/map.h"

#include "core/base/text.h"
#include "core/formats/references.h"
#include "core/formats/udmf/udmf.h"
#include "core/formats/wad/binary_map.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

bool isTable(std::string_view name) {
    return name == "THINGS" || name == "LINEDEFS" || name == "SIDEDEFS" || name == "VERTEXES" || name == "SECTORS";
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
    return withTagsFolded(*std::move(level));
}

Result<Level> readMap(const std::vector<Lump>& lumps) {
    const Result<Wad> wad = Wad::parse(Wad().withMap(lumps));
    const Result<Wad::Map> map = wad ? wad->findMap({}) : wad.error();
    return map ? readMap(*wad, *map) : map.error();
}

Result<std::vector<Lump>> writeMap(const Level& level, const std::string& name, MapFormat format, Losses& losses) {
    const auto plain = [](char c) { return c > ' ' && c < 127; };
    if (name.empty() || name.size() > 8 || !std::all_of(name.begin(), name.end(), plain)) {
        return Error{"the map name \"" + name + "\" is not 1 to 8 ASCII characters without spaces"};
    }
    std::vector<Lump> lumps{{upperCase(name), level.origin->markerBytes}};
    const std::vector<Lump>& extra = level.origin->lumps;
    if (format == MapFormat::Udmf) {
        lumps.push_back({"TEXTMAP", writeUdmf(withTagsUnfolded(level))});
        lumps.insert(lumps.end(), extra.begin(), extra.end());
        lumps.push_back({"ENDMAP", {}});
        return lumps;
    }
    const Result<std::vector<Lump>> tables = writeBinaryMap(withTagsUnfolded(level), format, losses);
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
            losses.push_back({"this format cannot hold the map's " + lump.name + " lump"});
        }
    }
    return lumps;
}

}  // namespace merlon
