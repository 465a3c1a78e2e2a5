#include "core/compile/light/settings.h"

#include <sstream>

#include "core/base/text.h"
#include "core/geometry/pose.h"

namespace merlon::bake {

Settings::Settings(const Level& level, const Assets& assets) {
    const Properties values = assets.definitions.properties(component::kEnvironment, level.settings->environment);
    layout.isOn = assets.definitions.game.isMerlons() && values.flag(property::kShadows);
    layout.isOpenAir = level.isOpenAir();
    layout.texel = static_cast<int>(std::clamp(values.number(property::kShadowTexel), 2.0, 64.0));
    std::istringstream names(values.text(property::kGlowing));
    for (std::string name; std::getline(names, name, ',');) {
        if (!trimmed(name).empty()) layout.glowing.push_back(Name(trimmed(name)).upper());
    }
    sun = values.colour(property::kSun);
    toSun = floatsOf(rotationOf({values.number(property::kSunBearing), values.number(property::kSunHeight)}).col(0));
    sky = values.colour(property::kSkyLight);
    bounce = static_cast<float>(values.number(property::kBounce));
    occlusion = static_cast<float>(values.number(property::kOcclusion));
}

bool Settings::glows(Name texture) const {
    return std::ranges::find(layout.glowing, texture.upper()) != layout.glowing.end();
}

bool mayHaveLight(const Level& level, const Settings& settings, const Changes* changes) {
    if (!settings.layout.isOn) return false;
    const auto anyOf = [&](const auto& table, auto Changes::*changed, const auto& shines) {
        if (changes)
            return std::ranges::any_of(changes->*changed,
                                       [&](auto id) { return table.contains(id) && shines(table[id]); });
        for (const auto& [id, record] : table) {
            if (shines(record)) return true;
        }
        return false;
    };
    const auto glows = [&](std::initializer_list<Name> names) {
        return std::ranges::any_of(names, [&](Name name) { return settings.glows(name); });
    };
    return settings.hasSun() || settings.hasSky() ||
           anyOf(level.objects, &Changes::objects,
                 [](const Object& object) { return object.component(component::kLight) != nullptr; }) ||
           anyOf(level.sides, &Changes::sides,
                 [&](const Side& side) {
                     return glows({side.upper, side.middle, side.lower});
                 }) ||
           anyOf(level.sectors, &Changes::sectors, [&](const Sector& sector) {
               return glows({sector.floor.texture, sector.ceiling.texture, sector.roofTexture,
                             sector.slab ? sector.slab->edges : Name()});
           });
}

}  // namespace merlon::bake
