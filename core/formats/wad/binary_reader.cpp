#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/wad/binary_flags.h"
#include "core/formats/wad/binary_map.h"

namespace merlon {
namespace {

Name decodeTextureName(ByteReader& in) {
    const std::string_view name = in.name();
    return name == "-" ? Name() : Name(name);
}

Point decodePoint(ByteReader& in) {
    const Fixed x = in.i16() * kUnit;
    return {x, in.i16() * kUnit};
}

SideId decodeSideId(ByteReader& in) {
    const int index = in.u16();
    return index == 0xFFFF ? SideId() : SideId(index);
}

Action decodeHexenAction(ByteReader& in) {
    Action action{in.u8()};
    for (int& arg : action.args) arg = in.u8();
    return action;
}

Object decodeThing(ByteReader& in, MapFormat format) {
    const bool hexen = format == MapFormat::Hexen;
    Object object{.thing = Thing()};
    if (hexen) object.thing->tag = in.i16();
    object.at = decodePoint(in);
    if (hexen) object.height = in.i16();
    object.angle = in.i16();
    object.thing->type = in.u16();
    unpackFlags(in.u16(), format, object);
    if (hexen) object.thing->action = decodeHexenAction(in);
    return object;
}

Wall decodeWall(ByteReader& in, MapFormat format) {
    Wall wall;
    wall.from = VertexId(in.u16());
    wall.to = VertexId(in.u16());
    const int flags = in.u16();
    if (format == MapFormat::Hexen) {
        wall.action = decodeHexenAction(in);
    } else {
        wall.action.special = in.u16();
        wall.action.args[0] = wall.tag = in.u16();
    }
    unpackFlags(flags, format, wall);
    wall.front = decodeSideId(in);
    wall.back = decodeSideId(in);
    return wall;
}

Side decodeSide(ByteReader& in) {
    Side side;
    side.offsetX = in.i16();
    side.offsetY = in.i16();
    side.upper = decodeTextureName(in);
    side.lower = decodeTextureName(in);
    side.middle = decodeTextureName(in);
    side.sector = SectorId(in.u16());
    return side;
}

Sector decodeSector(ByteReader& in) {
    Sector sector;
    sector.floor.height = in.i16();
    sector.ceiling.height = in.i16();
    sector.floor.texture = decodeTextureName(in);
    sector.ceiling.texture = decodeTextureName(in);
    sector.light = in.i16();
    sector.special = in.u16();
    sector.tag = in.u16();
    return sector;
}

template <class Rows, class Read>
void readTable(std::span<const Wad::Entry> lumps, const std::string& name, std::size_t size, Rows& rows,
               const Read& read) {
    const auto lump =
        std::find_if(lumps.begin(), lumps.end(), [&](const Wad::Entry& entry) { return entry.name == name; });
    if (lump == lumps.end()) throw Refusal("the map has no " + name + " lump");
    if (lump->bytes.size() % size != 0) {
        throw Refusal(name + " is truncated: " + counted(lump->bytes.size(), "byte") +
                      " are no whole number of records of " + std::to_string(size));
    }
    for (ByteReader in(lump->bytes); !in.atEnd();) rows.add(read(in));
}

/// A node builder appends the points at which it splits walls, and its segs use them.
void markNodeVertices(std::span<const Wad::Entry> lumps, Level& level) {
    const auto segs =
        std::find_if(lumps.begin(), lumps.end(), [](const Wad::Entry& entry) { return entry.name == "SEGS"; });
    if (segs == lumps.end() || segs->bytes.empty()) return;
    std::uint32_t used = 0;
    for (const auto& [id, wall] : level.walls) used = std::max({used, wall.from.value + 1, wall.to.value + 1});
    for (VertexId id(used); level.vertices.contains(id); ++id.value) level.vertices.edit(id).fromNodes = true;
}

}  // namespace

Result<Level> readBinaryMap(std::span<const Wad::Entry> lumps, MapFormat format) {
    return refusalsAsErrors([&] {
        const bool hexen = format == MapFormat::Hexen;
        const auto tables = lumps.subspan(1);
        Level level;
        readTable(tables, "THINGS", hexen ? 20 : 10, level.objects,
                  [&](ByteReader& in) { return decodeThing(in, format); });
        readTable(tables, "LINEDEFS", hexen ? 16 : 14, level.walls,
                  [&](ByteReader& in) { return decodeWall(in, format); });
        readTable(tables, "SIDEDEFS", 30, level.sides, decodeSide);
        readTable(tables, "VERTEXES", 4, level.vertices, [](ByteReader& in) { return Vertex{.at = decodePoint(in)}; });
        readTable(tables, "SECTORS", 26, level.sectors, decodeSector);
        markNodeVertices(tables, level);
        return level;
    });
}

}  // namespace merlon
