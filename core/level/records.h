#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/extras.h"
#include "core/base/id.h"
#include "core/geometry/plane.h"
#include "core/geometry/point.h"
#include "core/level/component_keys.h"

// The plain records that a level is made of. Lengths and heights are in map units; an empty name is no texture.
namespace merlon {

using VertexId = Id<struct Vertex>;
using WallId = Id<struct Wall>;
using SideId = Id<struct Side>;
using SectorId = Id<struct Sector>;
using ObjectId = Id<struct Object>;
using TerrainId = Id<struct Terrain>;
/// A wall, sector or object with one that the level lacks belongs to no prefab.
using InstanceId = Id<struct PrefabInstance>;

/// Heights lie within this many map units of zero.
constexpr int kHeightRange = 1'000'000;

/// The light of new open ground, and of every roof. The sun comes on top of it.
constexpr int kDaylight = 176;
/// No sector levels the terrain further out than this.
constexpr int kWidestLevelling = 8192;

struct Vertex {
    Point at;
    /// Added by a node builder rather than by the mapper, and so dropped when nodes are built again.
    bool fromNodes = false;
    Extras extras;
    bool operator==(const Vertex&) const = default;
};

using ActionArguments = std::array<int, 5>;
using Flags = std::uint32_t;
/// A factor for each axis.
using Scale = std::array<double, 3>;

/// What a wall or thing does when set off. Doom's actions have no arguments, and aim at the wall's tag.
struct Action {
    int special = 0;
    ActionArguments args{};
    bool operator==(const Action&) const = default;
};

/// The front of a wall is on its right, going from its first vertex to its second.
enum class Facing : std::uint8_t { Front, Back };
inline constexpr std::array kFacings{Facing::Front, Facing::Back};
constexpr Facing opposite(Facing facing) { return facing == Facing::Front ? Facing::Back : Facing::Front; }

/// The flags that all Doom formats share, with their bits in the binary ones. Other flags are extras.
enum WallFlag : std::uint32_t {
    kBlocking = 1,
    kBlocksMonsters = 2,
    kTwoSided = 4,
    kUpperUnpegged = 8,
    kLowerUnpegged = 16,
    kSecret = 32,
    kBlocksSound = 64,
    kNotOnMap = 128,
    kAlreadyOnMap = 256,
};
/// The UDMF name of each bit of `Wall::flags`, lowest first.
inline constexpr std::array<std::string_view, 9> kWallFlagNames{"blocking",   "blockmonsters", "twosided",
                                                                "dontpegtop", "dontpegbottom", "secret",
                                                                "blocksound", "dontdraw",      "mapped"};

struct Wall {
    VertexId from;
    VertexId to;
    SideId front;
    SideId back;
    Flags flags = 0;
    int tag = 0;
    Action action;
    Extras extras;
    /// It has a sector on each side, and yet shows its middle textures as a solid wall does: a building's outer wall.
    bool closed = false;
    InstanceId instance;

    [[nodiscard]] SideId side(Facing facing) const { return facing == Facing::Front ? front : back; }
    SideId& side(Facing facing) { return facing == Facing::Front ? front : back; }
    /// An opening has a sector on both sides; any other wall is solid.
    [[nodiscard]] bool isOpening() const { return front && back; }
    [[nodiscard]] bool has(WallFlag flag) const { return (flags & flag) != 0; }
    void set(std::uint32_t mask, bool on) { flags = on ? flags | mask : flags & ~mask; }
    bool operator==(const Wall&) const = default;
};

/// One side of one wall, whether or not a sector lies there.
struct WallSide {
    WallId wall;
    Facing facing = Facing::Front;

    [[nodiscard]] WallSide other() const { return {wall, opposite(facing)}; }
    auto operator<=>(const WallSide&) const = default;
};

enum class Tier : std::uint8_t { Upper, Middle, Lower };
inline constexpr std::array kTiers{Tier::Upper, Tier::Middle, Tier::Lower};

/// Imported walls may share one side; an edit gives a wall its own before changing it.
struct Side {
    SectorId sector;
    Name upper;
    Name middle;
    Name lower;
    double offsetX = 0;
    double offsetY = 0;
    Extras extras;

    [[nodiscard]] Name texture(Tier tier) const { return this->*memberFor(tier); }
    Name& texture(Tier tier) { return this->*memberFor(tier); }
    [[nodiscard]] static Name Side::*memberFor(Tier tier) {
        if (tier == Tier::Upper) return &Side::upper;
        return tier == Tier::Middle ? &Side::middle : &Side::lower;
    }
    bool operator==(const Side&) const = default;
};

/// A floor or a ceiling: level at `height`, unless it has a slope. Wall textures are pegged to `height` either way.
struct Flat {
    double height = 0;
    Name texture;
    std::optional<Plane> slope;

    [[nodiscard]] Plane plane() const { return slope.value_or(Plane::level(height)); }
    /// Moves the slope along with the height.
    void moveTo(double newHeight);
    /// Whether the texture is Doom's or Hexen's mark for open sky.
    [[nodiscard]] bool isSky() const;
    bool operator==(const Flat&) const = default;
};

enum class FlatKind : std::uint8_t { Floor, Ceiling };
inline constexpr std::array kFlatKinds{FlatKind::Floor, FlatKind::Ceiling};

/// The component that turns a sector inside out. A *slab* is a sector that has no walls of its own: it lies in the
/// sectors that list it, and fills them from its floor, which is its underside, up to its ceiling, which is its top. So
/// its two faces are picked, textured, sloped, tagged and moved by all that does so for any floor and ceiling.
struct Slab {
    enum class Kind : std::uint8_t { Solid, Water, Glass, Mist };

    Kind kind = Kind::Solid;
    double opacity = 1;
    /// Whether what is below its top has the slab's light, rather than that from above.
    bool shades = false;
    /// The texture all round it. Without one it shows the lower texture of each wall that it ends at, as a lintel does.
    Name edges;
    /// How far it goes down as a lift. With this its top and underside move as one.
    double travel = 0;

    [[nodiscard]] bool blocks() const { return kind == Kind::Solid || kind == Kind::Glass; }
    bool operator==(const Slab&) const = default;
};

/// As level files and operations spell them.
inline constexpr std::array<std::string_view, 4> kSlabKindNames{"solid", "water", "glass", "mist"};

struct Sector {
    Flat floor;
    Flat ceiling;
    int light = 160;
    int special = 0;
    int tag = 0;
    /// Empty for the main layer.
    Name layer;
    Extras extras;
    /// The floor is this terrain's surface, raised by `floor.height`. An id that the level lacks counts as none.
    TerrainId terrain;
    /// How far above the ceiling the top of the roof is; 0 for no roof.
    double roof = 0;
    Name roofTexture;
    /// Over this distance the terrain beside the sector comes to the height of its floor; 0 leaves the terrain be.
    double levelling = 0;
    /// How far the floor is above the terrain that it levels. Raising a floor without a roof, or only a part of a
    /// house's, adds to this, so that it makes a wall, a terrace or a stair and not a mound.
    double plinth = 0;
    std::optional<Slab> slab;
    /// Those that lie in it, in id order. A slab that lies in no sector is erased.
    Shared<std::vector<SectorId>> slabs;
    /// Sectors that touch and have the same number here are the rooms and thick walls of one house; 0 for none.
    int house = 0;
    InstanceId instance;

    [[nodiscard]] bool isRoofed() const { return roof > 0 && !ceiling.isSky(); }
    [[nodiscard]] const Flat& flat(FlatKind kind) const { return kind == FlatKind::Floor ? floor : ceiling; }
    Flat& flat(FlatKind kind) { return kind == FlatKind::Floor ? floor : ceiling; }
    bool operator==(const Sector&) const = default;
};

/// The UDMF name of each bit of `Thing::flags`, lowest first.
inline constexpr std::array<std::string_view, 14> kThingFlagNames{"skill1",  "skill2", "skill3", "skill4", "skill5",
                                                                  "ambush",  "single", "dm",     "coop",   "friend",
                                                                  "dormant", "class1", "class2", "class3"};
/// On every skill and in every game mode.
constexpr std::uint32_t kAlwaysPresent = 0b1'1101'1111;
constexpr std::uint32_t kEveryClass = 0b111 << 11;
constexpr int kPlayerStart = 1;

/// The component that makes an object a Doom thing.
struct Thing {
    int type = 0;
    Flags flags = 0;
    int tag = 0;
    Action action;
    bool operator==(const Thing&) const = default;
};

/// One thing that an object is or has, such as a model or a light. The definitions say which properties each type
/// has, and the defaults of those that are left out. The property `file` is an absolute path.
struct Component {
    Name type;
    Extras properties;

    bool operator==(const Component&) const = default;
};

/// No object has more ancestors than this.
constexpr int kDeepestNesting = 64;

/// An entity. Its place in the plan, its angles and its scale are the world's, whatever its parent: an edit that
/// changes a parent's carries the descendants along.
struct Object {
    Point at;
    /// Above the floor at `at`, or above its parent's origin when it has a parent.
    double height = 0;
    /// Degrees anticlockwise from east.
    double angle = 0;
    std::optional<Thing> thing;
    /// Degrees by which its front is raised, and by which it leans to its right.
    double pitch = 0;
    double roll = 0;
    /// Along its own axes; above 0.
    Scale scale{1, 1, 1};
    Name name;
    ObjectId parent;
    /// Both hold for its descendants too.
    bool hidden = false;
    bool locked = false;
    /// Empty for the main layer.
    Name layer;
    Shared<std::vector<Component>> components;
    Extras extras;
    /// The slab whose top is its floor. An id that is no slab's counts as none.
    SectorId storey;
    InstanceId instance;

    /// 0, which no game defines, for an object that is no thing.
    [[nodiscard]] int thingType() const { return thing ? thing->type : 0; }

    /// The properties of its component of that type, or null.
    [[nodiscard]] const Extras* component(std::string_view type) const;
    [[nodiscard]] bool isGroundTile() const {
        return component(component::kTile) && component(component::kTile)->flag(property::kGround);
    }
    /// A picture under the plan is an aid to drawing, and no part of any export.
    [[nodiscard]] bool isTracing() const { return !thing && components->size() == 1 && component(component::kTracing); }

    /// Adds or replaces the component; without properties, removes it.
    void setComponent(std::string_view type, const std::optional<Extras>& properties);
    bool operator==(const Object&) const = default;
};

}  // namespace merlon
