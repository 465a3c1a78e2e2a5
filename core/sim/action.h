#pragma once

#include "core/sim/basics.h"

namespace merlon::sim {

/// Something that a wall, an object or a script can set off. A game's configuration describes its actions in these
/// words, and compiling a level fills in the rest. Lengths are in map units, and times in tics.
struct Action {
    enum Kind : std::int32_t {
        kSay,
        kTake,
        kExit,
        kTeleport,
        kTeleportToWall,
        kMove,
        kStairs,
        /// A pillar sinks and the ring round it rises, both to the floor outside that ring.
        kDonut,
        /// Only its `change` is made.
        kChange,
        /// With a `cycle`, it pauses what moves in that way. Without one it ends any movement.
        kStop,
        kLight,
        /// Whoever sets it off takes its `damage`, or is healed when that is negative.
        kHurt,
        // These six work from the start of the level, and become its scrollers and the forces of its sectors.
        kScroll,
        kScrollWalls,
        kWind,
        kCurrent,
        kFriction,
        kPointForce,
        // These are Merlon's own.
        /// Its `object` goes out with a `way` of 1, back with -1, and with 0 does as it would when used.
        kMoveObject,
        kCheckpoint,
    };
    /// Where a floor, a ceiling or a light goes, before `by` is added. Most are found among the sector's neighbours.
    enum Goal : std::int32_t {
        kHere,
        kOwnFloor,
        kLowestFloor,
        kHighestFloor,
        kFloorAbove,
        kFloorBelow,
        kLowestCeiling,
        kHighestCeiling,
        kOwnCeiling,
        kCeilingAbove,
        kCeilingBelow,
        /// As far as the shortest texture on the sector's steps is tall.
        kByTexture,
        kZero,
        /// The floor before the wall that has the action.
        kFrontFloor,
        kMidway,
        kDarkest,
        kBrightest,
    };
    enum Cycle : std::int32_t {
        kOnce,
        /// It goes back after its `wait`.
        kReturns,
        /// To its goal and back, for ever.
        kRepeats,
        /// Between its goal and the highest neighbour, for ever.
        kShuttles,
        /// To its goal or back, each time that it is set off.
        kToggles,
    };
    /// How a light goes to its goal, or between that and the `lower` one.
    enum Glow : std::int32_t { kSteady, kFades, kPulses, kFlickers, kStrobes, kBurns };
    enum Trait : std::int32_t {
        /// Floor and ceiling move together.
        kBothParts = 1 << 0,
        /// The `change` is made as it starts, rather than as it ends.
        kChangesFirst = 1 << 1,
        /// While it crushes something.
        kSlows = 1 << 2,
        kHalts = 1 << 3,
        /// `by` is left out where the highest neighbour is level with the floor already.
        kUnlessLevel = 1 << 4,
        /// A stair goes on to any floor in its way, or to those whose effects mark them as steps.
        kAnyTexture = 1 << 5,
        kByEffects = 1 << 6,
        /// Steps arrive together, and strobes flash together.
        kInStep = 1 << 7,
        /// A stair goes the other way each time.
        kAlternates = 1 << 8,
        /// The `next` action follows only when this one has done nothing.
        kOrElse = 1 << 9,
        /// A teleporter has no flash, and leaves speed and height above the floor as they are.
        kSeamless = 1 << 10,
        kReversed = 1 << 11,
        /// Its direction and strength are those of its wall, or that wall's texture offsets.
        kAlongWall = 1 << 12,
        kByOffsets = 1 << 13,
    };
    enum Cause : std::int32_t {
        kPlayerCrosses = 1 << 0,
        kPlayerUses = 1 << 1,
        kPlayerBumps = 1 << 2,
        kPlayerShoots = 1 << 3,
        kMonsterCrosses = 1 << 4,
        kMonsterUses = 1 << 5,
        kMonsterShoots = 1 << 6,
        kMissileCrosses = 1 << 7,
        /// Otherwise walls are used from their front, and crossed from either side.
        kAlsoFromBehind = 1 << 8,
        kOnlyFromFront = 1 << 9,
        kByPlayer = kPlayerCrosses | kPlayerUses | kPlayerBumps | kPlayerShoots,
    };
    /// The sum of one of the first three and perhaps the last. Without that, the model is the wall's front.
    enum Change : std::int32_t { kTextureNoEffect = 1, kTextureAlone = 2, kTextureAndEffect = 3, kFromNeighbour = 4 };

    Kind kind = kSay;
    Part part = kFloor;
    Goal goal = kHere;
    Cycle cycle = kOnce;
    Glow glow = kSteady;
    std::int32_t traits = 0;

    /// 1 for up and -1 for down: as in Doom, a goal that lies the other way is reached at once. 0 is towards the goal.
    double way = 0;
    double by = 0;
    /// In a tic. The second is for the way back, and for a donut's ring.
    double speed = 0;
    double backSpeed = 0;
    /// At its goal, and before it starts. For a strobe, how long it is bright and how long dark.
    double wait = 0;
    double delay = 0;
    /// For a move, what it does every fourth tic to whatever is in its way. One without damage gives way.
    double damage = 0;
    double change = 0;
    /// Negative for the darkest neighbour's.
    double lower = -1;
    /// Of a scroller.
    double east = 0;
    double north = 0;
    /// A scroller's 1 is to follow its wall's sector, and 2 to speed up with it. A seamless teleporter's 0 is not to
    /// turn, 1 to face as its destination does, and 2 or 3 to turn by the difference, back or forth. For
    /// wind and currents it is their heading, in 256ths of a turn.
    double manner = 0;
    /// A floor's scroller moves its texture with 0, what stands on it with 1, and both with 2.
    double carries = 0;

    std::int32_t causes = kPlayerUses;
    std::int32_t repeats = 1;
    /// Its sectors, among the world's `targets`.
    Run targets;
    /// The wall that has it, and the one that it teleports to.
    std::int32_t wall = kNone;
    std::int32_t toWall = kNone;
    std::int32_t lock = kNone;
    /// These three are places in the world's `texts`. The `form` tells a keycard from a skull key of its colour.
    std::int32_t gives = kNone;
    std::int32_t form = kNone;
    std::int32_t message = kNone;
    /// Another that is set off with it.
    std::int32_t next = kNone;
    /// It works on the sector behind its wall, and so using it again turns a door round.
    std::int32_t isManual = 0;
    /// Among the world's live objects.
    std::int32_t object = kNone;
    std::int32_t unused = 0;
    /// A teleporter's destination, and the heading there.
    Vec to;
    Vec facing{1, 0};

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
    [[nodiscard]] bool movesSectors() const { return kind == kMove || kind == kStairs || kind == kDonut; }
    [[nodiscard]] bool teleports() const { return kind == kTeleport || kind == kTeleportToWall; }
    [[nodiscard]] bool worksFromTheStart() const { return kind >= kScroll && kind <= kPointForce; }
};

/// What a sector does to those in it.
struct Effect {
    enum Trait : std::int32_t {
        kSecret = 1 << 0,
        /// The level ends when it has nearly killed the player.
        kEndsLevel = 1 << 1,
        /// Walls that set friction, or wind and currents, work only on sectors with these.
        kTakesFriction = 1 << 2,
        kTakesForces = 1 << 3,
        kKillsMonsters = 1 << 4,
        /// A stair of Hexen's goes on over these two in turn.
        kOddStep = 1 << 5,
        kEvenStep = 1 << 6,
        kIcy = 1 << 7,
        /// Its push works in the air too. Otherwise it moves the floor's texture along.
        kWindy = 1 << 8,
    };

    /// As the level has it.
    std::int32_t number = 0;
    std::int32_t traits = 0;
    /// To a player on its floor, once in so many tics. Negative damage heals.
    std::int32_t damage = 0;
    std::int32_t every = 32;
    /// In a tic.
    Vec push;
};

}  // namespace merlon::sim
