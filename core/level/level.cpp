#include "core/level/level.h"

#include <unordered_set>

#include "core/base/text.h"

namespace merlon {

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
        names.insert({sector.floor.texture.upper(), sector.ceiling.texture.upper()});
    names.erase(Name());
    std::vector<Name> ordered(names.begin(), names.end());
    std::sort(ordered.begin(), ordered.end());
    return ordered;
}

}  // namespace merlon
