#include "core/level/level.h"

#include <unordered_set>

#include "core/base/sorted.h"
#include "core/base/text.h"

namespace merlon {
namespace {

/// Answers without a branch, which matters when it is asked about every record of a level.
template <class IdType>
class IdSet {
public:
    IdSet(const std::vector<IdType>& ids, IdType limit) : marks_(limit.value + 1) {
        for (const IdType id : ids) {
            if (id < limit) marks_[id.value + 1] = 1;
        }
    }
    /// "No id" wraps round to the first mark, which is never set.
    [[nodiscard]] bool contains(IdType id) const { return marks_[std::uint32_t{id.value + 1}] != 0; }

private:
    std::vector<std::uint8_t> marks_;
};

}  // namespace

bool Origin::hasHexenActions() const {
    if (format != MapFormat::Udmf) return format == MapFormat::Hexen;
    const auto* space = std::get_if<std::string>(keys.find("namespace"));
    const std::string name = space ? lowerCase(*space) : "doom";
    return name != "doom" && name != "heretic" && name != "strife" && name != "zdoomtranslated";
}

void Settings::useDoomTextures() {
    wallTexture = Name("STARTAN2");
    floorTexture = Name("FLOOR0_1");
    ceilingTexture = Name("CEIL1_1");
}

bool Level::isHorizon(WallId wall) const {
    const Side* front = side({wall, Facing::Front});
    return front && !walls[wall].back && terrainOf(front->sector) && Flat{.texture = front->middle}.isSky();
}

std::vector<WallId> Level::wallsUsing(const std::vector<SideId>& wanted) const {
    std::vector<WallId> found;
    if (wanted.empty()) return found;
    const IdSet<SideId> set(wanted, sides.nextId());
    for (const auto& [id, wall] : walls) {
        if (set.contains(wall.front) || set.contains(wall.back)) found.push_back(id);
    }
    return found;
}

std::vector<SideId> Level::sidesNaming(const std::vector<SectorId>& wanted) const {
    std::vector<SideId> found;
    if (wanted.empty()) return found;
    const IdSet<SectorId> set(wanted, sectors.nextId());
    for (const auto& [id, side] : sides) {
        if (set.contains(side.sector)) found.push_back(id);
    }
    return found;
}

Box Level::bounds() const {
    Box box;
    for (const auto& [id, vertex] : vertices) box.add(vertex.at);
    for (const auto& [id, object] : objects) box.add(object.at);
    return box;
}

ObjectId Level::playerStart() const {
    ObjectId start;
    for (const auto& [id, object] : objects) {
        if (object.thing.type == kPlayerStart) start = id;
    }
    return start;
}

std::vector<ObjectId> Level::withDescendants(std::vector<ObjectId> ancestors) const {
    sortUnique(ancestors);
    std::vector<ObjectId> all = ancestors;
    if (ancestors.empty()) return all;
    for (const auto& [id, object] : objects) {
        ObjectId above = object.parent;
        while (above && !containsSorted(ancestors, above)) above = objects[above].parent;
        if (above) all.push_back(id);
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

std::vector<Name> Level::textureNames() const {
    std::unordered_set<Name> names;
    for (const auto& [id, side] : sides) names.insert({side.upper.upper(), side.middle.upper(), side.lower.upper()});
    for (const auto& [id, sector] : sectors)
        names.insert({sector.floor.texture.upper(), sector.ceiling.texture.upper(),
                      sector.isRoofed() ? sector.roofTexture.upper() : Name()});
    for (const auto& [id, terrain] : terrains) {
        for (const GroundLayer& layer : terrain.layers) names.insert(layer.texture.upper());
    }
    names.erase(Name());
    std::vector<Name> ordered(names.begin(), names.end());
    std::sort(ordered.begin(), ordered.end());
    return ordered;
}

}  // namespace merlon
