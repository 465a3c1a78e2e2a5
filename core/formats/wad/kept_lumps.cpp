#include "core/formats/wad/kept_lumps.h"

#include "core/formats/wad/map.h"

namespace merlon {
namespace {

// Both levels come straight from lumps, so their ids are their numbers there.

/// Whether the same walls part the same sectors. Who can see whom depends on no more, since heights change in play.
bool haveOnePlan(const Level& a, const Level& b) {
    if (a.walls.size() != b.walls.size() || a.sectors.size() != b.sectors.size()) return false;
    for (const auto& [id, wall] : a.walls) {
        if (a.segment(id) != b.segment(id) || wall.has(kTwoSided) != b.walls[id].has(kTwoSided)) return false;
        for (const Facing facing : kFacings) {
            if (a.sectorOn({id, facing}) != b.sectorOn({id, facing})) return false;
        }
    }
    return true;
}

/// A node builder keeps its cuts clear of these.
std::vector<std::tuple<int, Point, double>> polyobjectsIn(const Level& level) {
    std::vector<std::tuple<int, Point, double>> marks;
    for (const auto& [id, object] : level.objects) {
        const int type = object.thingType();
        const bool isMark = (type >= 3000 && type <= 3002) || (type >= 9300 && type <= 9303);
        if (isMark && level.origin->hasHexenActions()) marks.emplace_back(type, object.at, object.angle);
    }
    return marks;
}

/// Nodes also name vertices by number, and may have added some of their own at the end.
bool shareNodes(const Level& now, const Level& earlier) {
    if (now.origin->format != earlier.origin->format || polyobjectsIn(now) != polyobjectsIn(earlier)) return false;
    for (const auto& [id, vertex] : now.vertices) {
        if (!earlier.vertices.contains(id) || earlier.vertices[id].at != vertex.at) return false;
    }
    for (const auto& [id, vertex] : earlier.vertices) {
        if (!now.vertices.contains(id) && !vertex.fromNodes) return false;
    }
    for (const auto& [id, wall] : now.walls) {
        if (wall.from != earlier.walls[id].from || wall.to != earlier.walls[id].to) return false;
    }
    return true;
}

}  // namespace

KeptLumps::KeptLumps(const std::vector<Lump>& map, const Wad& wad, const Wad::Map& earlier) {
    const Result<Level> before = readMap(wad, earlier);
    const Result<Level> now = readMap(map);
    if (!before || !now || !haveOnePlan(*now, *before)) return;
    const std::span<const Wad::Entry> old = wad.lumpsOf(earlier).subspan(1);
    const auto has = [&](std::string_view name) {
        return std::any_of(old.begin(), old.end(),
                           [&](const Wad::Entry& lump) { return lump.name == name && !lump.bytes.empty(); });
    };
    // A map of one convex room has a subsector and no node.
    hasNodes_ = (has("ZNODES") || has("NODES") || has("SSECTORS")) && shareNodes(*now, *before);
    const std::size_t sectors = now->sectors.size();
    for (const auto& [name, bytes] : old) {
        const bool isWholeReject = name == "REJECT" && bytes.size() >= (sectors * sectors + 7) / 8;
        if (isWholeReject || (hasNodes_ && (isNodeLump(name) || name == "VERTEXES")))
            lumps_.push_back({name == "GL_" + earlier.name ? "GL_" + map[0].name : name, std::string(bytes)});
    }
}

void KeptLumps::addTo(std::vector<Lump>& map) const {
    for (const Lump& lump : lumps_) {
        const auto own =
            std::find_if(map.begin() + 1, map.end(), [&](const Lump& other) { return other.name == lump.name; });
        if (own != map.end()) {
            own->bytes = lump.bytes;
        } else {
            map.insert(map.end() - (map.back().name == "ENDMAP"), lump);
        }
    }
}

}  // namespace merlon
