#include "core/edit/light/light_presets.h"

#include "core/base/words.h"
#include "core/edit/build/properties.h"

namespace merlon {
namespace {

struct Mood {
    const char* sun;
    double sunHeight;
    const char* skyLight;
    const char* ambient;
    double outside;
    double glow;
    const char* horizon;
    const char* zenith;
    const char* fog;
    double fogDistance;
    /// A panorama takes no light, and would shine in the dark.
    bool isDark = false;
};

Extras environmentIn(const Mood& mood) {
    Extras values;
    for (const auto& [key, colour] : {std::pair(property::kSun, mood.sun),
                                      {property::kSkyLight, mood.skyLight},
                                      {property::kAmbient, mood.ambient},
                                      {property::kHorizon, mood.horizon},
                                      {property::kZenith, mood.zenith},
                                      {property::kFog, mood.fog}})
        values.set(key, std::string(colour));
    for (const auto& [key, number] : {std::pair(property::kSunHeight, mood.sunHeight),
                                      {property::kOutsideLight, mood.outside},
                                      {property::kGlow, mood.glow},
                                      {property::kFogDistance, mood.fogDistance}})
        values.set(key, number);
    if (mood.isDark) values.set(property::kPanorama, std::string());
    return values;
}

}  // namespace

std::span<const LightPreset> lightPresets() {
    static const std::vector<LightPreset> presets{
        {"noon", tr("Noon"),
         environmentIn({.sun = "#b4a488",
                        .sunHeight = 55,
                        .skyLight = "#242c40",
                        .ambient = "#000000",
                        .outside = 144,
                        .glow = 0.16,
                        .horizon = "#b2cce6",
                        .zenith = "#386bbd",
                        .fog = "#b2cce6",
                        .fogDistance = 8192})},
        {"evening", tr("Evening"),
         environmentIn({.sun = "#ffb068",
                        .sunHeight = 24,
                        .skyLight = "#28284c",
                        .ambient = "#080404",
                        .outside = 112,
                        .glow = 0.16,
                        .horizon = "#f4c08c",
                        .zenith = "#46549c",
                        .fog = "#d0a890",
                        .fogDistance = 6144})},
        {"night", tr("Night"),
         environmentIn({.sun = "#384870",
                        .sunHeight = 40,
                        .skyLight = "#0c1430",
                        .ambient = "#000008",
                        .outside = 32,
                        .glow = 0.12,
                        .horizon = "#1c2440",
                        .zenith = "#04060f",
                        .fog = "#101628",
                        .fogDistance = 3072,
                        .isDark = true})},
        {"dungeon", tr("Dungeon"),
         environmentIn({.sun = "#000000",
                        .sunHeight = 45,
                        .skyLight = "#000000",
                        .ambient = "#040608",
                        .outside = 48,
                        .glow = 0.16,
                        .horizon = "#0c0c10",
                        .zenith = "#000000",
                        .fog = "#06060a",
                        .fogDistance = 1024,
                        .isDark = true})},
    };
    return presets;
}

Topology withLightPreset(const Topology& before, const LightPreset& preset) {
    return changeSettings(before, [&](Settings& settings) {
        for (const auto& [key, value] : preset.environment) settings.environment.set(key.text(), value);
    });
}

}  // namespace merlon
