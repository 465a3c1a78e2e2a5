#include "core/formats/wad/nodes.h"

#include <unordered_map>

#include "core/formats/bytes.h"
#include "core/formats/wad/map.h"

namespace merlon {
namespace {

Level levelOf(const Wad& wad) { return orRefuse(readMap(wad, orRefuse(wad.findMap({})))); }

template <class Number>
void overwrite(std::string& bytes, std::size_t at, std::size_t value) {
    const auto number = static_cast<Number>(value);
    if (number != value)
        throw Refusal("the nodes need " + std::to_string(value + 1) + " vertices, more than the format holds");
    std::memcpy(bytes.data() + at, &number, sizeof number);
}

/// The map's number for each of the builder's vertices and walls. Vertices that the map lacks are added to its end.
class Renumbering {
public:
    Renumbering(const Level& own, const Level& built) : count_(own.vertices.size()) {
        // The builder leaves out the walls of no length, and numbers the rest anew.
        for (const auto& [id, wall] : own.walls) {
            if (own.segment(id).from != own.segment(id).to) walls_.push_back(id);
        }
        if (walls_.size() != built.walls.size()) throw Refusal("the node builder changed the map's walls");
        std::unordered_map<Point, std::size_t> known;
        for (const auto& [id, wall] : built.walls) {
            known.emplace(built.segment(id).from, own.walls[walls_[id.value]].from.value);
            known.emplace(built.segment(id).to, own.walls[walls_[id.value]].to.value);
        }
        for (const auto& [id, vertex] : built.vertices) {
            const auto [place, isNew] = known.emplace(vertex.at, count_);
            numbers_.push_back(place->second);
            if (!isNew) continue;
            ++count_;
            appendBytes<std::int16_t>(addedVertices_, static_cast<std::int16_t>(vertex.at.x / kUnit));
            appendBytes<std::int16_t>(addedVertices_, static_cast<std::int16_t>(vertex.at.y / kUnit));
        }
    }

    /// As they go into VERTEXES.
    [[nodiscard]] const std::string& addedVertices() const { return addedVertices_; }

    void renumberSegs(std::string& segs) const {
        constexpr std::size_t kSegSize = 12;
        for (std::size_t at = 0; at + kSegSize <= segs.size(); at += kSegSize) {
            for (const std::size_t end : {at, at + 2})
                overwrite<std::uint16_t>(segs, end, numberOf(ByteReader(segs, end).u16()));
            renumberWall<std::uint16_t>(segs, at + 6);
        }
    }

    /// After its header and a table of offsets come lists of walls, each between a 0 and a 0xFFFF.
    void renumberBlockmap(std::string& blockmap) const {
        if (blockmap.empty()) return;
        const std::size_t blocks = std::size_t{1} * ByteReader(blockmap, 4).u16() * ByteReader(blockmap, 6).u16();
        bool startsList = true;
        for (std::size_t at = 8 + 2 * blocks; at + 2 <= blockmap.size(); at += 2) {
            if (!std::exchange(startsList, ByteReader(blockmap, at).u16() == 0xFFFF))
                renumberWall<std::uint16_t>(blockmap, at);
        }
    }

    /// ZDoom's extended nodes number their own vertices after the map's.
    void renumberExtended(std::string& nodes) const {
        ByteReader in(nodes);
        const std::string kind(in.take(4));
        if (kind[0] != 'X') throw Refusal("the node builder made nodes of an unknown kind");
        const std::size_t mapVertices = in.u32();
        overwrite<std::uint32_t>(nodes, 4, count_);
        in.take(in.u32() * 8);
        in.take(in.u32() * 4);
        const std::size_t segSize = kind == "XNOD" || kind == "XGLN" ? 11 : 13;
        for (std::size_t left = in.u32(); left > 0; --left) {
            const std::size_t at = in.position();
            in.take(segSize);
            segSize == 11 ? renumberWall<std::uint16_t>(nodes, at + 8) : renumberWall<std::uint32_t>(nodes, at + 8);
            for (std::size_t end = at; end <= at + (kind == "XNOD" ? 4 : 0); end += 4) {
                const std::size_t vertex = ByteReader(nodes, end).u32();
                overwrite<std::uint32_t>(nodes, end,
                                         vertex < mapVertices ? numberOf(vertex) : vertex - mapVertices + count_);
            }
        }
    }

private:
    /// A number of all ones stands for no wall, and stays.
    template <class Number>
    void renumberWall(std::string& bytes, std::size_t at) const {
        const auto built = ByteReader(bytes, at).read<Number>();
        if (built < walls_.size()) overwrite<Number>(bytes, at, walls_[built].value);
    }

    [[nodiscard]] std::size_t numberOf(std::size_t built) const {
        if (built >= numbers_.size()) throw Refusal("the node builder's output names a vertex that it lacks");
        return numbers_[built];
    }

    std::size_t count_;
    std::vector<std::size_t> numbers_;
    std::vector<WallId> walls_;
    std::string addedVertices_;
};

}  // namespace

Level withoutNodeVertices(Level level) {
    std::vector<bool> used(level.vertices.nextId().value);
    for (const auto& [id, wall] : level.walls) used[wall.from.value] = used[wall.to.value] = true;
    const auto vertices = level.vertices;
    for (const auto& [id, vertex] : vertices) {
        if (vertex.fromNodes && !used[id.value]) level.vertices.erase(id);
    }
    return level;
}

Result<std::vector<Lump>> withNodes(std::vector<Lump> map, const Wad& built) {
    return refusalsAsErrors([&] {
        const Renumbering renumbering(orRefuse(readMap(map)), levelOf(built));
        const auto own = [&](std::string_view name) {
            return std::find_if(map.begin() + 1, map.end(), [&](const Lump& lump) { return lump.name == name; });
        };
        for (const Wad::Entry& entry : built.entries()) {
            if (!isNodeLump(entry.name)) continue;
            std::string bytes(entry.bytes);
            const bool extended = bytes.starts_with("XNOD") || bytes.starts_with("XGL") || bytes.starts_with("ZNOD");
            if (entry.name == "SEGS") renumbering.renumberSegs(bytes);
            if (entry.name == "BLOCKMAP") renumbering.renumberBlockmap(bytes);
            if (entry.name == "ZNODES" || ((entry.name == "NODES" || entry.name == "SSECTORS") && extended)) {
                renumbering.renumberExtended(bytes);
            }
            if (own(entry.name) != map.end()) {
                own(entry.name)->bytes = std::move(bytes);
            } else if (entry.name == "ZNODES") {
                map.insert(map.begin() + 2, {entry.name, std::move(bytes)});
            }
        }
        if (own("VERTEXES") != map.end()) own("VERTEXES")->bytes += renumbering.addedVertices();
        return map;
    });
}

}  // namespace merlon
