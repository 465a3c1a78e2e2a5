#pragma once

#include <string>
#include <string_view>

#include "core/base/colour.h"

// The components that Merlon itself reads, and their properties. resources/definitions/components.json gives their
// labels, defaults and ranges. A game's own components have no keys here, since no code names them.

namespace merlon {

/// The key of a component's property whose values are of that type. A misspelt key, or one that is read as another
/// type, does not compile.
template <class Type>
struct PropertyKey {
    std::string_view name;

    constexpr operator std::string_view() const { return name; }
};

namespace component {
constexpr std::string_view kModel = "model";
constexpr std::string_view kSprite = "sprite";
constexpr std::string_view kLight = "light";
constexpr std::string_view kTrigger = "trigger";
constexpr std::string_view kPickup = "pickup";
constexpr std::string_view kScript = "script";
constexpr std::string_view kTile = "tile";
constexpr std::string_view kTracing = "tracing";
constexpr std::string_view kEnvironment = "environment";
}  // namespace component

namespace property {

// Those of a model.
constexpr PropertyKey<std::string> kFile{"file"};
constexpr PropertyKey<double> kUnit{"unit"};
constexpr PropertyKey<std::string> kUp{"up"};
constexpr PropertyKey<bool> kMirrored{"mirrored"};
constexpr PropertyKey<std::string> kNormals{"normals"};
constexpr PropertyKey<double> kPriority{"priority"};
constexpr PropertyKey<Colour> kTint{"tint"};
constexpr PropertyKey<std::string> kTexture{"texture"};
constexpr PropertyKey<std::string> kMapping{"mapping"};
constexpr PropertyKey<std::string> kAnimation{"animation"};
constexpr PropertyKey<std::string> kCollision{"collision"};
constexpr PropertyKey<std::string> kSource{"source"};

// Those of a sprite.
constexpr PropertyKey<bool> kDecal{"decal"};

// Those of a light.
constexpr PropertyKey<Colour> kColour{"colour"};
constexpr PropertyKey<double> kStrength{"strength"};
constexpr PropertyKey<double> kRange{"range"};
constexpr PropertyKey<double> kLift{"lift"};

// Those of a trigger.
constexpr PropertyKey<std::string> kDoes{"does"};
constexpr PropertyKey<bool> kOnce{"once"};
constexpr PropertyKey<double> kRadius{"radius"};
constexpr PropertyKey<double> kHeight{"height"};
constexpr PropertyKey<std::string> kMessage{"message"};
constexpr PropertyKey<std::string> kTo{"to"};
constexpr PropertyKey<std::string> kNeeds{"needs"};

// Those of a pickup.
constexpr PropertyKey<std::string> kItem{"item"};

// Those of a picture to trace.
constexpr PropertyKey<double> kWidth{"width"};
constexpr PropertyKey<double> kOpacity{"opacity"};

// Those of a tile.
constexpr PropertyKey<bool> kGround{"ground"};

// Of the level.
constexpr PropertyKey<Colour> kAmbient{"ambient"};
constexpr PropertyKey<Colour> kSun{"sun"};
constexpr PropertyKey<double> kSunBearing{"sun_bearing"};
constexpr PropertyKey<double> kSunHeight{"sun_height"};
constexpr PropertyKey<double> kOutsideLight{"outside_light"};
constexpr PropertyKey<double> kGlow{"glow"};
constexpr PropertyKey<Colour> kFog{"fog"};
constexpr PropertyKey<double> kFogDistance{"fog_distance"};
constexpr PropertyKey<Colour> kHorizon{"horizon"};
constexpr PropertyKey<Colour> kZenith{"zenith"};
constexpr PropertyKey<std::string> kPanorama{"panorama"};
constexpr PropertyKey<bool> kSkyAllRound{"sky_all_round"};
constexpr PropertyKey<bool> kCrisp{"crisp"};
constexpr PropertyKey<std::string> kPalette{"palette"};
constexpr PropertyKey<double> kDither{"dither"};
constexpr PropertyKey<double> kRows{"rows"};
constexpr PropertyKey<double> kPlayerRadius{"player_radius"};
constexpr PropertyKey<double> kPlayerHeight{"player_height"};
constexpr PropertyKey<double> kPlayerStep{"player_step"};
constexpr PropertyKey<double> kPlayerSpeed{"player_speed"};
constexpr PropertyKey<double> kPlayerJump{"player_jump"};
constexpr PropertyKey<double> kPlayerSlope{"player_slope"};

}  // namespace property

}  // namespace merlon
