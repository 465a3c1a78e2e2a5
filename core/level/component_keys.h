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
constexpr std::string_view kMotion = "motion";
constexpr std::string_view kWaypoint = "waypoint";
constexpr std::string_view kAbsent = "absent";
constexpr std::string_view kActor = "actor";
constexpr std::string_view kWeapon = "weapon";
constexpr std::string_view kSupply = "supply";
constexpr std::string_view kSound = "sound";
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
constexpr PropertyKey<std::string> kHiddenParts{"hidden_parts"};

// Those of a sprite.
constexpr PropertyKey<bool> kDecal{"decal"};

// Those of a light.
constexpr PropertyKey<Colour> kColour{"colour"};
constexpr PropertyKey<double> kStrength{"strength"};
constexpr PropertyKey<double> kRange{"range"};
constexpr PropertyKey<double> kLift{"lift"};
constexpr PropertyKey<double> kSoftness{"softness"};
constexpr PropertyKey<double> kCone{"cone"};
constexpr PropertyKey<double> kConeTilt{"cone_tilt"};
constexpr PropertyKey<std::string> kFlicker{"flicker"};

// Those of a trigger.
constexpr PropertyKey<std::string> kDoes{"does"};
constexpr PropertyKey<bool> kOnce{"once"};
constexpr PropertyKey<double> kRadius{"radius"};
constexpr PropertyKey<double> kHeight{"height"};
constexpr PropertyKey<std::string> kMessage{"message"};
constexpr PropertyKey<std::string> kTo{"to"};
constexpr PropertyKey<std::string> kLevel{"level"};
constexpr PropertyKey<std::string> kNeeds{"needs"};

// Those of a pickup.
constexpr PropertyKey<std::string> kItem{"item"};

// Those of a motion.
constexpr PropertyKey<double> kX{"x"};
constexpr PropertyKey<double> kY{"y"};
constexpr PropertyKey<double> kZ{"z"};
constexpr PropertyKey<double> kSwing{"swing"};
constexpr PropertyKey<double> kTilt{"tilt"};
constexpr PropertyKey<std::string> kHinge{"hinge"};
constexpr PropertyKey<double> kSeconds{"seconds"};
constexpr PropertyKey<std::string> kWhen{"when"};
constexpr PropertyKey<std::string> kThen{"then"};
constexpr PropertyKey<double> kWait{"wait"};
constexpr PropertyKey<std::string> kOpens{"opens"};

// Those of a waypoint.
constexpr PropertyKey<double> kOrder{"order"};

// Those of an actor.
constexpr PropertyKey<std::string> kSide{"side"};
constexpr PropertyKey<std::string> kReacts{"reacts"};
constexpr PropertyKey<double> kHealth{"health"};
constexpr PropertyKey<double> kFleesBelow{"flees_below"};
constexpr PropertyKey<double> kSpeed{"speed"};
constexpr PropertyKey<bool> kFlies{"flies"};
constexpr PropertyKey<std::string> kFront{"front"};
constexpr PropertyKey<double> kSight{"sight"};
constexpr PropertyKey<double> kField{"field"};
constexpr PropertyKey<double> kHearing{"hearing"};
constexpr PropertyKey<double> kMeleeDamage{"melee_damage"};
constexpr PropertyKey<std::string> kAttack{"attack"};
constexpr PropertyKey<double> kDamage{"damage"};
constexpr PropertyKey<std::string> kProjectile{"projectile"};
constexpr PropertyKey<double> kShotSpeed{"shot_speed"};
constexpr PropertyKey<std::string> kDrops{"drops"};
constexpr PropertyKey<std::string> kStands{"stands"};
constexpr PropertyKey<std::string> kWalks{"walks"};
constexpr PropertyKey<std::string> kAttacks{"attacks"};
constexpr PropertyKey<std::string> kHurts{"hurts"};
constexpr PropertyKey<std::string> kDies{"dies"};
constexpr PropertyKey<std::string> kWakeSound{"wake_sound"};
constexpr PropertyKey<std::string> kAttackSound{"attack_sound"};
constexpr PropertyKey<std::string> kPainSound{"pain_sound"};
constexpr PropertyKey<std::string> kDeathSound{"death_sound"};

// Those of a weapon.
constexpr PropertyKey<double> kSlot{"slot"};
constexpr PropertyKey<bool> kIssued{"issued"};
constexpr PropertyKey<double> kCount{"count"};
constexpr PropertyKey<double> kSpread{"spread"};
constexpr PropertyKey<std::string> kAmmunition{"ammunition"};
constexpr PropertyKey<double> kAmount{"amount"};
constexpr PropertyKey<std::string> kReady{"ready"};

// Those of a supply.
constexpr PropertyKey<std::string> kGives{"gives"};

// Those of a sound.
constexpr PropertyKey<std::string> kSound{"sound"};
constexpr PropertyKey<double> kVolume{"volume"};
constexpr PropertyKey<std::string> kPlays{"plays"};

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
constexpr PropertyKey<Colour> kSkyLight{"sky_light"};
constexpr PropertyKey<bool> kShadows{"shadows"};
constexpr PropertyKey<double> kShadowTexel{"shadow_texel"};
constexpr PropertyKey<double> kBounce{"bounce"};
constexpr PropertyKey<double> kOcclusion{"occlusion"};
constexpr PropertyKey<std::string> kGlowing{"glowing"};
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
constexpr PropertyKey<double> kPlayerHealth{"player_health"};
constexpr PropertyKey<std::string> kMusic{"music"};
constexpr PropertyKey<std::string> kTitle{"title"};

}  // namespace property

/// Whether the property of a component of that type names a sound.
[[nodiscard]] constexpr bool namesASound(std::string_view type, std::string_view key) {
    if (type == component::kEnvironment) return key == property::kMusic.name;
    const bool isOwn = type == component::kSound || type == component::kMotion || type == component::kActor ||
                       type == component::kWeapon;
    return isOwn && key.ends_with(property::kSound.name);
}

/// Whether its text is a path. A sound may instead be a name in the resources, which has no extension.
[[nodiscard]] constexpr bool holdsAPath(std::string_view type, std::string_view key, std::string_view text) {
    return namesASound(type, key) ? text.find('.') != std::string_view::npos
                                  : key == property::kFile.name && !text.empty();
}

}  // namespace merlon
