#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace merlon {

/// Something that the levels of some games can hold, and those of others cannot. The editor offers it only where the
/// level's game has it.
enum class Feature : std::uint8_t {
    /// What every game has.
    Any,
    /// Sun, fog, a palette, and the player's own figures.
    Atmosphere,
    /// With the roofs and closed walls of what stands on it.
    Terrain,
    /// Objects with names, parents, tilts, models and scripts.
    Entities,
    Lights,
    /// Messages, and locks that any item opens.
    Story,
    Slopes,
    /// Offsets for each tier and flat, scales and rotations.
    TexturePlacement,
    /// With tags and actions on things.
    ThingHeights,
    /// UDMF's further keys.
    Keys,
    Acs,
    /// Names such as MAP01, by which an engine finds a map.
    Slots,
    /// Floors above floors, and water.
    Slabs,
};

/// As game configurations spell them.
inline constexpr std::array<std::string_view, 13> kFeatureNames{
    "any",           "atmosphere", "terrain", "entities", "lights", "story", "slopes", "texture-placement",
    "thing-heights", "keys",       "acs",     "slots",    "slabs"};

}  // namespace merlon
