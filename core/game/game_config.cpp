#include "core/game/game_config.h"

#include <algorithm>

namespace merlon {
namespace {

bool isAmong(const std::vector<MapFormat>& formats, MapFormat format) {
    return std::find(formats.begin(), formats.end(), format) != formats.end();
}

}  // namespace

bool FlagType::suits(const Origin& origin) const {
    return (formats.empty() || isAmong(formats, origin.format)) && (!setsOff || origin.hasHexenActions());
}

bool GameConfig::has(MapFormat format) const { return isAmong(formats, format); }

bool GameConfig::takes(const Origin& origin) const {
    return has(origin.format) && has(origin.hasHexenActions() ? MapFormat::Hexen : MapFormat::Doom);
}

bool GameConfig::holds(Feature feature, MapFormat format) const {
    return feature == Feature::Any || (features.contains(feature) && isAmong(features.at(feature), format));
}

Name GameConfig::texture(std::string_view purpose) const {
    const auto found = textures.find(purpose);
    return found == textures.end() ? Name() : found->second;
}

Name GameConfig::skyOf(const std::string& map) const {
    if (skies.empty()) return {};
    const auto after = skies.upper_bound(map);
    // A map whose name is no slot gets the sky of the first.
    const bool isSlot = after != skies.begin() && std::prev(after)->first[0] == map[0];
    return (isSlot ? std::prev(after) : skies.begin())->second;
}

std::string GameConfig::itemFor(int lock) const { return locks.contains(lock) ? locks.at(lock).item : std::string(); }

}  // namespace merlon
