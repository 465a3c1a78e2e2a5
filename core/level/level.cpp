#include "core/level/level.h"

#include <unordered_set>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/level/tags.h"

namespace merlon {
bool Origin::hasHexenActions() const {
    if (format != MapFormat::Udmf) return format == MapFormat::Hexen;
    const auto* space = std::get_if<std::string>(keys.find("namespace"));
    const std::string name = space ? lowerCase(*space) : "doom";
    return name != "doom" && name != "heretic" && name != "strife" && name != "zdoomtranslated";
}

bool Level::isHorizon(WallId wall) const {
    const Side* front = side({wall, Facing::Front});
    return front && !walls[wall].back && terrainOf(front->sector) && Flat{.texture = front->middle}.isSky();
}

std::vector<VertexId> Level::verticesIn(const Box& box) const {
    std::vector<KeyRange> rows;
    for (Key row = vertexSquareAlong(box.min.y); !box.empty() && row <= vertexSquareAlong(box.max.y); ++row)
        rows.push_back(
            {vertexSquareKey(vertexSquareAlong(box.min.x), row), vertexSquareKey(vertexSquareAlong(box.max.x), row)});
    std::vector<VertexId> found = vertices.withKeys(rows);
    std::erase_if(found, [&](VertexId id) { return !box.contains(vertices[id].at); });
    return found;
}

std::vector<WallId> Level::wallsUsing(const std::vector<SideId>& wanted) const {
    return walls.withKeys(keysOf(wanted));
}

std::vector<SideId> Level::sidesNaming(const std::vector<SectorId>& wanted) const {
    return sides.withKeys(keysOf(wanted));
}

std::size_t Level::slabCount() const {
    std::size_t count = 0;
    for (const auto& [id, sector] : sectors) count += sector.slab.has_value();
    return count;
}

std::vector<SectorId> Level::sectorsListing(const std::vector<SectorId>& slabs) const {
    return sectors.withKeys(keysOf(slabs));
}

std::vector<SectorId> Level::sectorsTagged(int tag) const {
    std::vector<SectorId> found =
        sectors.withKeys(std::array{KeyRange{typeKey(tag), typeKey(tag)}, KeyRange{kHasMoreTags, kHasMoreTags}});
    std::erase_if(found, [&](SectorId id) { return !hasTag(sectors[id], tag); });
    return found;
}

std::vector<WallId> Level::wallsWithAction(int special) const {
    std::vector<WallId> found = walls.withKeys(std::array{KeyRange{typeKey(special), typeKey(special)}});
    std::erase_if(found, [&](WallId id) { return walls[id].action.special != special; });
    return found;
}

std::vector<ObjectId> Level::thingsOfType(int type) const {
    std::vector<ObjectId> found = objects.withKeys(std::array{KeyRange{typeKey(type), typeKey(type)}});
    std::erase_if(found, [&](ObjectId id) { return objects[id].thingType() != type; });
    return found;
}

std::vector<ObjectId> Level::objectsOn(const std::vector<SectorId>& slabs) const {
    std::vector<KeyRange> keys = keysOf(slabs);
    for (auto& [first, last] : keys)
        std::tie(first, last) = std::pair(storeyKey(SectorId(first)), storeyKey(SectorId(last)));
    return objects.withKeys(keys);
}

void Level::endEdits() {
    vertices.endEdits();
    walls.endEdits();
    sides.endEdits();
    sectors.endEdits();
    objects.endEdits();
}

Box Level::bounds() const {
    Box box;
    for (const auto& [id, vertex] : vertices) box.add(vertex.at);
    for (const auto& [id, object] : objects) box.add(object.at);
    return box;
}

ObjectId Level::playerStart() const {
    const std::vector<ObjectId> starts = thingsOfType(kPlayerStart);
    return starts.empty() ? ObjectId() : starts.back();
}

std::vector<ObjectId> Level::withDescendants(std::vector<ObjectId> ancestors) const {
    std::vector<ObjectId> all;
    for (int depth = 0; !ancestors.empty() && depth <= 2 * kDeepestNesting + 1; ++depth) {
        all.insert(all.end(), ancestors.begin(), ancestors.end());
        ancestors = objects.withKeys(keysOf(ancestors));
    }
    sortUnique(all);
    return all;
}

int Level::depthOf(ObjectId object) const {
    int depth = 0;
    // The limit also ends the walk in a file whose parents run in a circle.
    for (ObjectId above = objects[object].parent; objects.contains(above) && depth <= kDeepestNesting;
         above = objects[above].parent)
        ++depth;
    return depth;
}

Sector Level::defaultSector() const {
    Sector sector;
    sector.floor.texture = settings->floorTexture;
    sector.ceiling.texture = settings->ceilingTexture;
    sector.ceiling.height = 128;
    sector.light = 192;
    return sector;
}

std::vector<Name> Level::textureNames() const { return textureNamesSince({}); }

std::vector<Name> Level::textureNamesSince(const Level& earlier) const {
    const auto forEachChanged = []<class Records>(const Records& before, const Records& now, const auto& visit) {
        for (const auto id : Records::differences(before, now)) {
            if (const auto* record = now.find(id)) visit(*record);
        }
    };
    std::unordered_set<Name> names;
    forEachChanged(earlier.sides, sides, [&](const Side& side) {
        names.insert({side.upper.upper(), side.middle.upper(), side.lower.upper()});
    });
    forEachChanged(earlier.sectors, sectors, [&](const Sector& sector) {
        names.insert({sector.floor.texture.upper(), sector.ceiling.texture.upper(),
                      sector.isRoofed() ? sector.roofTexture.upper() : Name(),
                      sector.slab ? sector.slab->edges.upper() : Name()});
    });
    for (const auto& [id, terrain] : terrains) {
        for (const GroundLayer& layer : terrain.layers) names.insert(layer.texture.upper());
    }
    names.erase(Name());
    std::vector<Name> ordered(names.begin(), names.end());
    std::sort(ordered.begin(), ordered.end());
    return ordered;
}

}  // namespace merlon
