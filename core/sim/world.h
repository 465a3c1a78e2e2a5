#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/sim/action.h"
#include "core/sim/cast.h"
#include "core/sim/live_object.h"

// A level as the player meets it.
namespace merlon::sim {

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

struct Sector {
    std::array<Surface, 2> parts;
    /// Its heights are added to the floor's.
    std::int32_t field = kNone;
    std::int32_t light = 255;
    /// Among the world's `flats`.
    std::array<std::int32_t, 2> textures{};
    /// Among the world's `effects`.
    std::int32_t effect = 0;
    /// A monster can open it by using a wall of it.
    std::int32_t isMonstersDoor = 0;
    /// Those that lie in it, among the world's `slabs`.
    std::int32_t firstSlab = 0;
    std::int32_t slabCount = 0;
    /// For the body of a slab that is a lift: how far it goes down. Its ceiling then goes with its floor.
    double travel = 0;
    /// The heights of the shortest textures on its lower and upper steps, where an action goes by them.
    std::array<double, 2> shortest{};
    /// Factors on how quickly the player gets up to speed on its floor, and on that speed.
    double grip = 1;
    double pace = 1;
    /// How far each takes the player in a tic. A current works on the floor, and wind half as much there as in the air.
    Vec current;
    Vec wind;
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
    enum Blocks : std::int32_t {
        kPlayers = 1 << 0,
        kWalkers = 1 << 1,
        kFliers = 1 << 2,
        kMissiles = 1 << 3,
        kBullets = 1 << 4,
        kSight = 1 << 5,
        kUse = 1 << 6,
        /// Noise gets past one such wall, and not past two.
        kNoise = 1 << 7,
        /// Unlike other walls with actions, it lets a use go on to the next.
        kPassesUse = 1 << 8,
    };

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
    /// Doom's obstacles let sight and bullets through.
    std::int32_t isOpaque = 1;
    /// The live object that it goes with.
    std::int32_t owner = kNone;
    std::int32_t unused = 0;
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
    /// The live object that it goes with.
    std::int32_t owner = kNone;
    std::int32_t unused = 0;
};

/// A sound that has been put in the level.
struct Emitter {
    enum Plays : std::int32_t { kAlways, kWhenNear, kOnCue };

    Vec at;
    double range = 0;
    double volume = 1;
    Plays plays = kAlways;
    std::int32_t sound = 0;
    std::int32_t object = 0;
    std::int32_t owner = kNone;
};

/// An object with a script. It is entered and left like a spot, and used from beside it.
struct Scripted {
    struct Frame {
        Vec at;
        double radius;
        double height;
        std::int32_t object;
        /// How far its model reaches from `at`, in the plan.
        std::int32_t girth = 0;
        /// The live object that it goes with.
        std::int32_t owner = kNone;
        std::int32_t unused = 0;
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
    /// The live objects of that name.
    std::vector<std::int32_t> objects;
    /// The type of actor that a copy of it is, and the emitter that it is.
    std::int32_t type = kNone;
    std::int32_t emitter = kNone;
};

/// One that a script may choose for a live object.
struct Animation {
    std::int32_t object = 0;
    /// Among the world's `texts`, in lower case.
    std::int32_t name = 0;
    std::int32_t sprite = 0;
};

/// One of the cast's sprites that is the look of an object, rather than one of Doom's pictures.
struct Likeness {
    std::int32_t sprite = 0;
    /// The object's number, or else the name of one that the game defines.
    std::int32_t object = kNone;
    std::string preset;
    std::string animation;
    /// It is in the player's hand or in flight, so it does not lean as the object does.
    bool isLoose = false;
};

/// What the player needs to set an action off: one of the items in each group.
struct Lock {
    std::vector<std::vector<std::string>> needs;
    /// What the player is told without them.
    std::string refusal;
};

/// Moves textures, or what stands on floors, all through the game.
struct Scroller {
    enum Kind : std::int32_t { kFloorTexture, kCeilingTexture, kWallTexture, kThings };

    Kind kind = kFloorTexture;
    /// A sector, or a wall whose front it is.
    std::int32_t target = 0;
    /// It moves only as this sector's floor and ceiling do; with `speedsUp`, its speed changes with them instead.
    std::int32_t control = kNone;
    std::int32_t speedsUp = 0;
    /// In a tic: texture offsets, or for things east and north.
    Vec by;
};

/// Pushes the player away from a point, or with a negative strength pulls, less and less with distance.
struct PointForce {
    Vec at;
    double strength = 0;
};

/// An actor as the level starts.
struct Spawn {
    Vec at;
    Vec facing;
    std::int32_t type = 0;
    std::int32_t object = kNone;
    /// The number of the thing that it is.
    std::int32_t thing = 0;
    /// Noise alone does not wake it.
    std::int32_t lurks = 0;
    /// What it patrols, round and round, among the world's `waypoints`.
    Run path;
    /// The live object that it is.
    std::int32_t owner = kNone;
    std::int32_t unused = 0;
};

/// An action that is set off when the last actor of a type has died.
struct Finale {
    std::int32_t type = 0;
    std::int32_t action = 0;
};

/// An object with a name, which the player can arrive at from another level, or name in a command.
struct Landmark {
    Vec at;
    Vec facing;
    /// Among the world's `texts`, in lower case.
    std::int32_t name = 0;
    std::int32_t object = 0;
    /// The live object that it goes with.
    std::int32_t owner = kNone;
    /// It has a model or a picture.
    std::int32_t shows = 0;
};

/// Where an exit leads, for one that does not just lead to the start of the next level.
struct Exit {
    std::int32_t action = 0;
    /// Among the world's `texts`. Either may be `kNone`.
    std::int32_t level = kNone;
    std::int32_t place = kNone;
};

struct Start {
    Vec at;
    Vec facing{1, 0};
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
    std::vector<Lock> locks;
    /// The names of the textures on floors and ceilings.
    std::vector<std::string> flats;
    /// The first is none.
    std::vector<Effect> effects{Effect()};
    /// The actions that are set off as the level starts, such as blinking lights.
    std::vector<std::int32_t> openers;
    std::vector<Scroller> scrollers;
    std::vector<PointForce> pointForces;
    Cast cast;
    std::vector<Spawn> spawns;
    /// In order, the objects that are not shown as they stand: actors, and monsters that are left out.
    std::vector<std::int32_t> absent;
    /// Like that list, these are for making the scenery, and are not in a game's file.
    std::vector<Likeness> likenesses;
    std::vector<LiveObject> objects;
    std::vector<Waypoint> waypoints;
    std::vector<Animation> animations;
    std::vector<Emitter> emitters;
    /// Among the cast's `soundNames`: the level's music, and those that its scripts name.
    std::int32_t music = kNone;
    std::vector<std::int32_t> scriptedSounds;
    std::vector<Finale> finales;
    std::vector<Landmark> landmarks;
    std::vector<Exit> exits;
    /// The player takes items on to the next level. In Doom's games keys stay behind.
    std::int32_t keepsItems = 1;
    /// The player may bring any of the cast's weapons, so all their sprites are wanted. It is not in a game's file.
    bool expectsAnyWeapon = false;
    std::vector<Scripted> scripts;
    std::vector<Cue> cues;
    /// The action that ends the level for a script.
    std::int32_t finish = kNone;

    [[nodiscard]] std::span<const std::int32_t> targetsOf(const Action& action) const {
        return {targets.data() + action.targets.first, static_cast<std::size_t>(action.targets.count)};
    }
};

}  // namespace merlon::sim
