#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/shared.h"
#include "core/base/table.h"
#include "core/level/keys.h"
#include "core/level/prefab_instance.h"
#include "core/level/records.h"
#include "core/level/terrain.h"

namespace merlon {

enum class MapFormat : std::uint8_t { Doom, Hexen, Udmf };
/// As the command line and level files spell them.
inline constexpr std::array<std::string_view, 3> kMapFormatNames{"doom", "hexen", "udmf"};

struct Lump {
    std::string name;
    std::string bytes;
    bool operator==(const Lump&) const = default;
};

/// A top-level UDMF block of a kind that Merlon has no table for.
struct ForeignBlock {
    Name kind;
    Extras keys;
    bool operator==(const ForeignBlock&) const = default;
};

/// The map that a level came from or is to be, and what it holds besides the five tables.
struct Origin {
    std::string mapName = "MAP01";
    MapFormat format = MapFormat::Doom;
    /// UDMF's top-level keys, `namespace` among them.
    Extras keys;
    std::vector<ForeignBlock> blocks;
    /// The content of the lump that bears the map's name, where some engines keep scripts.
    std::string markerBytes;
    /// BEHAVIOR, SCRIPTS and the like, in order. Nodes are not kept.
    std::vector<Lump> lumps;
    /// The name of its game configuration. Empty until one is chosen: the game is then guessed.
    std::string game;
    /// Its ACS source has been edited since it was last compiled.
    bool hasUncompiledAcs = false;

    /// Whether actions are numbered as in Hexen and ZDoom, with arguments, rather than as in Doom, with a tag.
    [[nodiscard]] bool hasHexenActions() const;
    bool operator==(const Origin&) const = default;
};

/// A group of sectors and objects. Walls and vertices go with the sectors that they bound.
struct Layer {
    /// Empty for the main layer.
    Name name;
    bool hidden = false;
    bool locked = false;

    bool operator==(const Layer&) const = default;
};

struct Settings {
    /// New and moved vertices land on multiples of this.
    Fixed lattice = kUnit;
    /// The textures of a new sector that has no neighbour to copy.
    Name wallTexture{"STONEGRY"};
    Name floorTexture{"FLAGSTON"};
    Name ceilingTexture{"CEILBEAM"};
    /// WADs, PK3s and folders to take textures from, as absolute paths; later ones win.
    std::vector<std::string> resources;
    /// A layer that is not listed is shown and unlocked.
    std::vector<Layer> layers;
    /// Light, fog and sky: the properties of the definitions' `environment`.
    Extras environment;
    /// The absolute path of the project that lists the level, if one does. It is found at each opening, and not saved.
    std::string project;

    bool operator==(const Settings&) const = default;
};

/// A whole level, as a value: copying it is cheap, and no copy sees another's changes.
struct Level {
    Table<VertexId, Vertex> vertices;
    Table<WallId, Wall> walls;
    Table<SideId, Side> sides;
    Table<SectorId, Sector> sectors;
    Table<ObjectId, Object> objects;
    Shared<Settings> settings;
    Shared<Origin> origin;
    Table<TerrainId, Terrain> terrains;
    Table<InstanceId, PrefabInstance> instances;

    [[nodiscard]] Segment segment(WallId wall) const {
        return {vertices[walls[wall].from].at, vertices[walls[wall].to].at};
    }
    /// The wall's segment, directed so that the side is on its right.
    [[nodiscard]] Segment segment(WallSide side) const {
        return side.facing == Facing::Front ? segment(side.wall) : segment(side.wall).reversed();
    }
    /// Null where the wall faces solid space.
    [[nodiscard]] const Side* side(WallSide which) const { return sides.find(walls[which.wall].side(which.facing)); }
    [[nodiscard]] SectorId sectorOn(WallSide which) const {
        const Side* found = side(which);
        return found ? found->sector : SectorId();
    }

    /// The terrain that is the sector's floor; null for a plain floor, and for no sector.
    [[nodiscard]] const Terrain* terrainOf(SectorId sector) const {
        const Sector* found = terrains.empty() ? nullptr : sectors.find(sector);
        return found ? terrains.find(found->terrain) : nullptr;
    }
    /// Whether the sector is terrain under the sky.
    [[nodiscard]] bool isOpenGround(SectorId sector) const {
        return terrainOf(sector) && sectors[sector].ceiling.isSky();
    }
    /// Whether the wall is an edge of terrain that shows nothing: a solid wall with the sky for its texture.
    [[nodiscard]] bool isHorizon(WallId wall) const;
    /// Whether the level is a landscape with sky all round, where sky ceilings hide nothing behind them.
    [[nodiscard]] bool isOpenAir() const {
        return !terrains.empty() && settings->environment.flag(property::kSkyAllRound);
    }

    /// False for an id that the level lacks.
    [[nodiscard]] bool isSlab(SectorId sector) const { return sectors.contains(sector) && sectors[sector].slab; }
    /// How many of the sectors are slabs.
    [[nodiscard]] std::size_t slabCount() const;

    /// These give ids in order, and search an index rather than every record.
    [[nodiscard]] std::vector<VertexId> verticesIn(const Box& box) const;
    [[nodiscard]] std::vector<WallId> wallsUsing(const std::vector<SideId>& wanted) const;
    [[nodiscard]] std::vector<SideId> sidesNaming(const std::vector<SectorId>& wanted) const;
    [[nodiscard]] std::vector<SectorId> sectorsListing(const std::vector<SectorId>& slabs) const;
    [[nodiscard]] std::vector<SectorId> sectorsTagged(int tag) const;
    [[nodiscard]] std::vector<WallId> wallsWithAction(int special) const;
    [[nodiscard]] std::vector<ObjectId> thingsOfType(int type) const;
    [[nodiscard]] std::vector<ObjectId> objectsOn(const std::vector<SectorId>& slabs) const;

    /// For a level that is finished: see `Table::endEdits`.
    void endEdits();

    /// Around all vertices and objects.
    [[nodiscard]] Box bounds() const;
    /// The start that player 1 would get: the last one. None when the level has none.
    [[nodiscard]] ObjectId playerStart() const;
    /// The objects and all below them, in id order.
    [[nodiscard]] std::vector<ObjectId> withDescendants(std::vector<ObjectId> ancestors) const;
    /// How many ancestors the object has.
    [[nodiscard]] int depthOf(ObjectId object) const;
    /// A room 128 high with the level's default textures.
    [[nodiscard]] Sector defaultSector() const;
    /// Every texture that a side, sector or terrain names, in upper case and in order.
    [[nodiscard]] std::vector<Name> textureNames() const;
    /// Likewise, leaving out the sides and sectors that are as they were in the earlier level.
    [[nodiscard]] std::vector<Name> textureNamesSince(const Level& earlier) const;

    bool operator==(const Level&) const = default;
};

}  // namespace merlon
