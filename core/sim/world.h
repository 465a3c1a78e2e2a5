#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace merlon {

// A level as the player meets it: plain numbers, the same in the editor and in the browser. Everything in `core/sim`
// uses only arithmetic and square roots, which give the same bits on every machine.
namespace sim {

constexpr std::int32_t kNone = -1;
/// Of one step of the game.
constexpr double kSeconds = 1.0 / 64;

struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;
    bool operator==(const Vec&) const = default;
};

/// In units a second, each second.
constexpr double kGravity = 1200;

/// The player is an upright cylinder. Lengths are in map units.
struct Body {
    double radius = 16;
    double height = 56;
    double step = 24;
    /// In a second, walking.
    double speed = 280;
    double jump = 32;
    /// The greatest rise in 1 that can be walked up.
    double steepest = 1;

    [[nodiscard]] double eye() const { return height * 41 / 56; }
};

/// A floor or a ceiling before it has moved.
struct Surface {
    double perX = 0;
    double perY = 0;
    double base = 0;
    /// What doors and lifts measure by, slopes aside.
    double height = 0;
};
enum Part : std::int32_t { kFloor, kCeiling };

struct Sector {
    std::array<Surface, 2> parts;
    /// Its heights are added to the floor's.
    std::int32_t field = kNone;
    /// Equal for floors with the same texture, which is how a stair finds its next step.
    std::int32_t texture = 0;
    /// Those that lie in it, among the world's `slabs`.
    std::int32_t firstSlab = 0;
    std::int32_t slabCount = 0;
    /// For the body of a slab that is a lift: how far it goes down. Its ceiling then goes with its floor.
    double travel = 0;
};

/// Something solid, or water, between two surfaces of a sector that the player never enters: its body.
struct Slab {
    std::int32_t body;
    Part bottom;
    Part top;
    /// For water, the colour that tints what is seen from within it, as 0xRRGGBB. `kNone` for what is solid.
    std::int32_t water = kNone;
};

struct Wall {
    double x0 = 0, y0 = 0, x1 = 0, y1 = 0;
    /// A wall without sectors is only a gap in the numbering.
    std::int32_t front = kNone;
    std::int32_t back = kNone;
    std::int32_t blocks = 0;
    std::int32_t action = kNone;
    /// Between these it is solid, as a middle texture may be that can be walked on.
    double railBottom = 0;
    double railTop = 0;
};

/// A piece of a sector's floor in the plan, anticlockwise.
struct Footprint {
    std::array<double, 3> x;
    std::array<double, 3> y;
    std::int32_t sector;
    std::int32_t unused = 0;
};

/// A terrain, in tiles of 64 by 64 samples, row by row from the south-west.
struct HeightField {
    struct Frame {
        double x, y, cell, scale, offset;
        std::int32_t columns, rows;
    };
    Frame frame;
    std::vector<const float*> tiles;
    /// Keeps the tiles alive.
    std::shared_ptr<const void> owner;
};

/// Triangles on a lattice of 65,536 steps each way.
struct Shape {
    std::vector<std::array<std::uint16_t, 3>> corners;
    std::vector<std::uint32_t> indices;
};

/// A shape where it stands.
struct Solid {
    /// The rows of the matrix from the shape's lattice to the world.
    std::array<double, 12> place;
    std::int32_t shape;
    std::int32_t unused = 0;
};

struct Action {
    enum Kind : std::int32_t { kSay, kMove, kStairs, kTeleport, kExit, kTake };
    /// Walls are used from their front. What Doom has shot at is used from afar.
    enum Cause : std::int32_t { kUsed, kCrossed, kShot };
    /// Where a floor or ceiling goes: a height of its own sector's or of the neighbours', plus `by`.
    enum Goal : std::int32_t {
        kHere,
        kOwnFloor,
        kLowestFloor,
        kHighestFloor,
        kFloorAbove,
        kFloorBelow,
        kLowestCeiling,
        kHighestCeiling
    };

    Kind kind = kSay;
    Cause cause = kUsed;
    Part part = kFloor;
    Goal goal = kHere;
    double by = 0;
    /// In a second.
    double speed = 0;
    /// Seconds until it goes back; 0 for never.
    double wait = 0;
    /// A teleporter's destination, and the degrees that the player then faces.
    Vec to;
    double heading = 0;
    std::int32_t repeats = 1;
    /// Its sectors, among the world's `targets`.
    std::int32_t firstTarget = 0;
    std::int32_t targetCount = 0;
    /// Items, by their places in the world's `texts`, as is the message.
    std::int32_t needs = kNone;
    std::int32_t gives = kNone;
    std::int32_t message = kNone;
};

/// An object that acts when the player comes into an upright cylinder.
struct Spot {
    Vec at;
    double radius;
    double height;
    std::int32_t action;
    std::int32_t object;
    /// The sector and the part of it whose movement it goes with.
    std::int32_t rides = kNone;
    Part ridden = kFloor;
};

/// An object with a script. It is entered and left like a spot, and used from beside it.
struct Actor {
    struct Frame {
        Vec at;
        double radius;
        double height;
        std::int32_t object;
        /// How far its model reaches from `at`, in the plan.
        std::int32_t girth = 0;
    };
    Frame frame;
    std::string name;
    std::string source;
};

/// What a script can do with an object or a tag that it names.
struct Cue {
    enum Verb { kOpen, kClose, kTeleport };
    /// In lower case. A tag's is its number.
    std::string name;
    std::array<std::int32_t, 3> actions{kNone, kNone, kNone};
};

struct Start {
    Vec at;
    double heading = 0;
    /// What the player stands on outside every sector.
    double bedrock = 0;
};

/// Sectors, walls and objects go by the numbers of their ids in the level.
struct World {
    Body body;
    Start start;
    std::vector<Sector> sectors;
    std::vector<Slab> slabs;
    std::vector<Wall> walls;
    std::vector<Footprint> footprints;
    std::vector<HeightField> fields;
    std::vector<Shape> shapes;
    std::vector<Solid> solids;
    std::vector<Action> actions;
    std::vector<std::int32_t> targets;
    std::vector<Spot> spots;
    std::vector<std::string> texts;
    std::vector<Actor> actors;
    std::vector<Cue> cues;
    /// The action that ends the level for a script.
    std::int32_t finish = kNone;
};

}  // namespace sim

}  // namespace merlon
