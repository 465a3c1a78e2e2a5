#include "core/formats/references.h"

#include <unordered_map>

#include "core/base/text.h"
#include "core/base/words.h"

namespace merlon {
namespace {

Error missing(const std::string& owner, std::uint32_t ownerId, const std::string& kind, std::uint32_t id) {
    return {owner + " " + std::to_string(ownerId) + " names " + kind + " " +
            std::to_string(static_cast<std::int32_t>(id)) + ", which does not exist"};
}

void adoptCommonest(Name& choice, const std::unordered_map<Name, int>& uses) {
    int most = 0;
    for (const auto& [name, count] : uses) {
        if (name.empty() || count < most || (count == most && choice < name)) continue;
        choice = name;
        most = count;
    }
}

}  // namespace

Status checkReferences(const Level& level) {
    for (const auto& [id, wall] : level.walls) {
        for (const VertexId vertex : {wall.from, wall.to}) {
            if (!level.vertices.contains(vertex)) return missing("wall", id.value, "vertex", vertex.value);
        }
        for (const SideId side : {wall.front, wall.back}) {
            if (side && !level.sides.contains(side)) return missing("wall", id.value, "side", side.value);
        }
    }
    for (const auto& [id, side] : level.sides) {
        if (!level.sectors.contains(side.sector)) return missing("side", id.value, "sector", side.sector.value);
        if (level.isSlab(side.sector))
            return Error{tr("side %1 names sector %2, which is a slab and has no walls", id.value, side.sector.value)};
    }
    for (const auto& [id, sector] : level.sectors) {
        for (const SectorId slab : *sector.slabs) {
            if (!level.isSlab(slab)) return missing("sector", id.value, "slab", slab.value);
        }
    }
    for (const auto& [id, object] : level.objects) {
        if (object.parent && !level.objects.contains(object.parent))
            return missing("object", id.value, "parent", object.parent.value);
        if (level.depthOf(id) > kDeepestNesting) {
            return Error{"object " + std::to_string(id.value) + " is its own ancestor, or has more than the limit of " +
                         std::to_string(kDeepestNesting)};
        }
    }
    return {};
}

void adoptCommonTextures(Level& level) {
    std::unordered_map<Name, int> walls;
    std::unordered_map<Name, int> floors;
    std::unordered_map<Name, int> ceilings;
    for (const auto& [id, wall] : level.walls) {
        if (wall.front && !wall.back) ++walls[level.sides[wall.front].middle];
    }
    for (const auto& [id, sector] : level.sectors) {
        if (sector.slab) continue;
        ++floors[sector.floor.texture];
        if (!sector.ceiling.isSky()) ++ceilings[sector.ceiling.texture];
    }
    Settings settings = *level.settings;
    adoptCommonest(settings.wallTexture, walls);
    adoptCommonest(settings.floorTexture, floors);
    adoptCommonest(settings.ceilingTexture, ceilings);
    level.settings = std::move(settings);
}

}  // namespace merlon
