#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/sim/basics.h"

namespace merlon::sim {

/// One picture of an animation.
struct Frame {
    /// Among the cast's `sprites`.
    std::int32_t sprite = 0;
    std::int32_t tics = 1;
    /// It shows at full brightness.
    std::int32_t isBright = 0;
    /// The attack lands as it begins.
    std::int32_t strikes = 0;
};

struct Attack {
    enum Kind : std::int32_t {
        kMelee,
        kHitscan,
        /// It launches its `actor`.
        kMissile,
        /// The attacker is its own missile.
        kCharge,
        /// Its `actor` appears beside the attacker, and attacks at once.
        kSummon,
        /// It hurts a target that is in sight, and throws it up.
        kCurse,
        /// All round; the damage falls to nothing at its `range`.
        kBlast,
        /// A fan of rays from whoever launched the missile that has it.
        kSpray,
    };

    Kind kind = kMelee;
    /// Each hit does the damage times a number from 1 to `dice`.
    std::int32_t damage = 0;
    std::int32_t dice = 1;
    /// Of bullets, missiles or rays.
    std::int32_t count = 1;
    std::int32_t actor = kNone;
    /// For a monster, the frame that it goes back to while the target is in sight. For a weapon, the frame from which
    /// it fires anew while the trigger is held.
    std::int32_t again = kNone;
    /// Among the cast's `soundNames`. It is heard as the attack lands.
    std::int32_t sound = kNone;
    std::int32_t unused = 0;
    Run frames;
    /// How far to each side, and up and down, a bullet strays at most in 1 of its way. Missiles fan out over that.
    double spread = 0;
    double rise = 0;
    /// From the attacker's middle to the target's edge. A charge's `range` is how far it flies in a tic.
    double nearest = 0;
    double range = 2048;
};

/// The places of the numbers that a player has. Kinds of ammunition come after these.
enum Counter : std::int32_t {
    kHealth,
    kArmour,
    /// The sixths of any damage that the armour takes.
    kAbsorption,
    /// With it, twice the ammunition can be carried.
    kPack,
    /// With it, a blow does ten times the damage.
    kStrength,
    // These four are tics that are left.
    kInvulnerability,
    kProtection,
    kInvisibility,
    kNightVision,
    kFirstAmmunition,
};

/// What a pick-up adds to a counter.
struct Supply {
    std::int32_t counter = kHealth;
    std::int32_t amount = 0;
    /// 0 for the counter's own limit.
    std::int32_t most = 0;
    /// It only goes with the others, and is no reason to take the pick-up.
    std::int32_t isExtra = 0;
};

/// A monster, a missile, a pick-up or a piece of scenery that is animated.
struct ActorType {
    enum Trait : std::int32_t {
        kFlies = 1 << 0,
        /// It stays at the height where it is put.
        kWeightless = 1 << 1,
        kIsMissile = 1 << 2,
        kHomes = 1 << 3,
        kIgnoresBlasts = 1 << 4,
        /// It is hard to see.
        kShadowy = 1 << 5,
        /// It leaves nothing behind when it has died, or when it has shown its frames once.
        kVanishes = 1 << 6,
        kBloodless = 1 << 7,
        /// It brings the dead back to life, and no monster turns on it.
        kRevives = 1 << 8,
        /// It attacks from afar twice as readily.
        kEager = 1 << 9,
        /// A pick-up is taken even by a player who gains nothing by it.
        kAlwaysTaken = 1 << 10,
        /// What it drops is as large as one that was put in the level.
        kDropsWhole = 1 << 11,
    };
    /// Enemies and friends fight each other, and neither minds a neutral.
    enum Side : std::int32_t { kEnemy, kFriend, kNeutral };
    /// What it does on noticing the player.
    enum Reaction : std::int32_t { kChases, kFlees, kFollows, kIgnores };
    enum Cry : std::int32_t { kWakeCry, kIdleCry, kPainCry, kDeathCry, kTakenCry, kCries };

    double radius = 16;
    double height = 16;
    /// In a tic.
    double speed = 0;
    double mass = 100;
    /// 0 for what cannot be hurt, and so is not in the way either.
    std::int32_t health = 0;
    std::int32_t traits = 0;
    /// The tics from one of its steps to the next.
    std::int32_t pace = 3;
    /// How many of 256 hits make it flinch.
    std::int32_t pain = 0;
    /// Missiles do nothing to those of their sender's kin.
    std::int32_t kin = kNone;
    std::int32_t drops = kNone;
    /// Among the cast's `attacks`: what it does to whatever it flies into, and what it does as it dies.
    std::int32_t impact = kNone;
    std::int32_t parting = kNone;
    /// The weapon that picking it up gives.
    std::int32_t weapon = kNone;
    /// Likewise the item, among the world's `texts`.
    std::int32_t item = kNone;
    Side side = kEnemy;
    Reaction reaction = kChases;
    /// With less health than this it runs away.
    std::int32_t fleesBelow = 0;
    /// Among the cast's `soundNames`.
    std::array<std::int32_t, kCries> cries{kNone, kNone, kNone, kNone, kNone};
    /// How far it sees, and the cosine of how far to each side.
    double sight = HUGE_VAL;
    double field = 0;
    /// How far it hears a shot. Without a limit it also remembers one for good, as Doom's monsters do.
    double hearing = HUGE_VAL;
    Run attacks;
    Run supplies;
    // Its animations. One that is killed by twice its health `bursts`.
    Run stands;
    Run walks;
    Run hurts;
    Run dies;
    Run bursts;

    [[nodiscard]] bool is(Trait trait) const { return (traits & trait) != 0; }
    [[nodiscard]] bool isPickUp() const {
        return supplies.count > 0 || weapon != kNone || item != kNone || is(kAlwaysTaken);
    }
    /// One that moves in every tic takes three steps for each that the rules count.
    [[nodiscard]] std::int32_t stepsToAStride() const { return pace == 1 ? 3 : 1; }
};

struct Weapon {
    std::int32_t attack = 0;
    /// The number key that chooses it.
    std::int32_t slot = 1;
    /// A counter, and how much of it a shot takes.
    std::int32_t ammunition = kNone;
    std::int32_t cost = 1;
    /// The player starts with it.
    std::int32_t isIssued = 0;
    /// The first shot of a burst does not stray.
    std::int32_t isTrue = 0;
    Run ready;
    /// Shown over it with each shot.
    Run flash;
};

/// Everything that can fight, be fought with or be picked up in a game.
struct Cast {
    struct Limits {
        std::int32_t start = 0;
        std::int32_t most = 0;
    };
    /// Actor types that the rules themselves call for; any may be missing.
    struct Roles {
        std::int32_t player = kNone;
        std::int32_t puff = kNone;
        std::int32_t blood = kNone;
        std::int32_t flash = kNone;
    };
    /// What the rules themselves make a sound for.
    enum Sound : std::int32_t {
        kDoorOpens,
        kDoorShuts,
        kLiftStarts,
        kLiftStops,
        kSwitch,
        kRefusal,
        kTeleport,
        kPickUp,
        kStep,
        kCheckpoint,
        kSounds
    };

    Roles roles;
    /// Without fights the player has no health and no weapons, though there may be actors.
    std::int32_t fights = 0;
    /// Among the `soundNames`, by `Sound`; empty for the starter kit's.
    std::vector<std::int32_t> sounds;
    /// Each is a name in the resources, or a path.
    std::vector<std::string> soundNames;
    std::vector<ActorType> actors;
    std::vector<Weapon> weapons;
    std::vector<Limits> counters;
    /// One for each of those three.
    std::vector<std::string> actorNames;
    std::vector<std::string> weaponNames;
    std::vector<std::string> counterNames;

    std::vector<Attack> attacks;
    std::vector<Supply> supplies;
    std::vector<Frame> frames;
    /// Four letters and a frame's, as Doom names its pictures. Empty for one of the world's `likenesses`.
    std::vector<std::string> sprites;

    [[nodiscard]] bool hasActors() const { return roles.player != kNone; }
    [[nodiscard]] bool hasFights() const { return fights != 0; }
};

}  // namespace merlon::sim
