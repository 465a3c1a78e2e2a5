#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <vector>

// What changes baked light as a game is played. The baker, the sim and the renderers all know these.
namespace merlon {

/// Something that turns a part of the light up and down.
struct Dimmer {
    enum Kind : std::int32_t {
        kNothing,
        /// The layer holds how much of the sun is in sight, and the renderer shades by the surface's own normal.
        kSun,
        /// The light is on while the object `id` is there.
        kLamp,
        /// `id` is a `Flicker` times `kFlickerPhases`, plus a phase.
        kFlicker,
        /// The light passes as far as the sector `id` is open.
        kDoor,
        /// The light passes once the object `id` has moved or gone.
        kCover,
        /// The light is that of the carried lamp `id`, for as long as that is where it was built.
        kResting,
    };
    enum Flicker : std::int32_t { kSteady, kFlame, kPulse, kStrobe, kFaulty };
    /// Lamps that flicker alike share this many layers, so that a row of torches is neither in step nor costly.
    static constexpr int kFlickerPhases = 3;

    std::int32_t kind = kNothing;
    std::int32_t id = 0;
    /// 1 or 0, as the level is built.
    std::int32_t atRest = 1;

    auto operator<=>(const Dimmer&) const = default;
};

/// Light that is dimmed alike, which is baked into a layer of its own: its source, its flicker, and the first two doors
/// or covers on its way. Its strength is their product.
using LightStyle = std::array<Dimmer, 4>;

[[nodiscard]] inline bool isOnAtRest(const LightStyle& style) {
    return std::all_of(style.begin(), style.end(), [](const Dimmer& dimmer) { return dimmer.atRest != 0; });
}

/// As the shaders read it, for each style: its strength, and whether it is the sun's.
template <class LevelOf>
[[nodiscard]] std::vector<std::array<float, 4>> dimmingOf(const std::vector<LightStyle>& styles,
                                                          const LevelOf& levelOf) {
    std::vector<std::array<float, 4>> table;
    for (const LightStyle& style : styles) {
        table.push_back({1, style[0].kind == Dimmer::kSun ? 1.0F : 0.0F});
        for (const Dimmer& dimmer : style) table.back()[0] *= static_cast<float>(levelOf(dimmer));
    }
    return table;
}

/// The factor on a lamp, for the `id` of a flicker. A flame wavers round 1, which is what the editor shows, and what
/// all start from.
[[nodiscard]] inline float flickerAt(std::int32_t id, std::int32_t tic) {
    if (tic == 0) return 1;
    const std::int32_t own = tic + 23 * (id % Dimmer::kFlickerPhases);
    const auto chance = [&](std::int32_t step) {
        std::uint32_t mixed = static_cast<std::uint32_t>(step) * 0x9E3779B1U + static_cast<std::uint32_t>(id);
        mixed = (mixed ^ mixed >> 15) * 0x85EBCA6BU;
        return static_cast<float>((mixed ^ mixed >> 13) >> 16) / 65535;
    };
    const float along = static_cast<float>(own % 4) / 4;
    switch (id / Dimmer::kFlickerPhases) {
        case Dimmer::kFlame:
            return 1.15F - 0.3F * (chance(own / 4) * (1 - along) + chance(own / 4 + 1) * along);
        case Dimmer::kPulse:
            return 0.2F + 0.8F * static_cast<float>(std::abs(own % 70 - 35)) / 35;
        case Dimmer::kStrobe:
            return own % 35 < 8 ? 1 : 0;
        case Dimmer::kFaulty:
            return chance(own / 5) < 0.2F ? 0.1F : 1;
        default:
            return 1;
    }
}

/// A lamp that may move. It is baked where it was built; as it leaves, this takes over. The first fields are those of
/// `PointLight`, and the shaders read them all as four vectors of four.
struct CarriedLamp {
    std::array<float, 3> position{};
    float range = 0;
    std::array<float, 3> colour{};
    float edge = -1;
    std::array<float, 3> direction{};
    /// How far it has taken over, from 0 to 1. What has no baked light gets all of it.
    float overBaked = 0;
    /// Where its shadow map was traced from, and where that begins in the dimming table; below 0 without one.
    std::array<float, 3> shadowOrigin{};
    float shadowMap = -1;

    bool operator==(const CarriedLamp&) const = default;
};
/// As the shaders have it.
constexpr std::size_t kMostCarriedLamps = 32;

/// Keeps those whose light comes nearest to the eye, and first those that the baked light lacks.
template <std::derived_from<CarriedLamp> Lamp>
void keepNearest(std::vector<Lamp>& lamps, const std::array<float, 3>& eye) {
    if (lamps.size() <= kMostCarriedLamps) return;
    const auto away = [&](const CarriedLamp& one) {
        return std::pair(one.overBaked == 0,
                         std::hypot(one.position[0] - eye[0], one.position[1] - eye[1]) - one.range);
    };
    std::stable_sort(lamps.begin(), lamps.end(), [&](const auto& a, const auto& b) { return away(a) < away(b); });
    lamps.resize(kMostCarriedLamps);
}

[[nodiscard]] inline std::vector<std::array<float, 4>> entriesOf(const std::vector<CarriedLamp>& lamps) {
    std::vector<std::array<float, 4>> entries;
    for (const auto& [at, range, colour, edge, way, overBaked, origin, map] : lamps)
        entries.insert(entries.end(), {{at[0], at[1], at[2], range},
                                       {colour[0], colour[1], colour[2], edge},
                                       {way[0], way[1], way[2], overBaked},
                                       {origin[0], origin[1], origin[2], map}});
    return entries;
}

/// The dark patch under something that moves: the x, y and z of its feet, and a radius.
using ContactShadow = std::array<float, 4>;
/// As the shaders have it.
constexpr std::size_t kMostContactShadows = 8;

/// Keeps those that are nearest to the eye. They shrink as they come to be left out, so that none goes at a stroke.
inline void keepNearest(std::vector<ContactShadow>& shadows, const std::array<float, 3>& eye) {
    const auto away = [&](const ContactShadow& one) { return std::hypot(one[0] - eye[0], one[1] - eye[1]); };
    std::stable_sort(shadows.begin(), shadows.end(), [&](const auto& a, const auto& b) { return away(a) < away(b); });
    float limit = 1536;
    if (shadows.size() > kMostContactShadows) {
        limit = std::clamp(away(shadows[kMostContactShadows]), 1.0F, limit);
        shadows.resize(kMostContactShadows);
    }
    for (ContactShadow& shadow : shadows) shadow[3] *= std::clamp(5 * (1 - away(shadow) / limit), 0.0F, 1.0F);
    while (!shadows.empty() && shadows.back()[3] < 1) shadows.pop_back();
}

}  // namespace merlon
