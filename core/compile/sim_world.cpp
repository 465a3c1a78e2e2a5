#include "core/compile/sim_world.h"

#include <numbers>
#include <unordered_map>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/compile/actors.h"
#include "core/compile/moving_objects.h"
#include "core/compile/scripted_objects.h"
#include "core/compile/sector_forces.h"
#include "core/compile/sounds.h"
#include "core/compile/wall_actions.h"
#include "core/compile/world_objects.h"
#include "core/game/wall_forms.h"
#include "core/scene/thresholds.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class WorldBuilder {
public:
    WorldBuilder(const Topology& topology, const Assets& assets, const PlayOptions& options)
        : draft_(topology, assets, options) {}

    /// Only once.
    sim::World run(std::vector<ModelMeshPtr>* meshes) {
        world_.body = bodyOf(level_, definitions_);
        world_.keepsItems = definitions_.game.isMerlons();
        world_.expectsAnyWeapon = draft_.options.isInCampaign;
        addSectors();
        addEffects(draft_);
        addCast(draft_);
        chooseLiveObjects(draft_);
        OwnCast cast(draft_);
        std::vector<ModelMeshPtr> shapes = addObjects(draft_, cast);
        addMovements(draft_);
        addWalls();
        addWallActions(draft_);
        measureStepTextures();
        openThresholds();
        addSounds(draft_);
        addScriptedObjects(draft_, cast);
        cast.finish();
        if (const ObjectId start = level_.playerStart()) {
            world_.start.at = draft_.placeOf(start);
            world_.start.facing = draft_.facingOf(start);
        }
        if (meshes) *meshes = std::move(shapes);
        return std::move(world_);
    }

    [[nodiscard]] const PlayFaults& faults() const { return draft_.faults; }

private:
    void addSlabs(SectorId id, sim::Sector& own) {
        const auto partOf = [](FlatKind kind) { return kind == FlatKind::Floor ? sim::kFloor : sim::kCeiling; };
        own.travel = level_.isSlab(id) ? level_.sectors[id].slab.value().travel : 0;
        own.firstSlab = static_cast<std::int32_t>(world_.slabs.size());
        for (const SlabView& slab : slabsIn(source_.topology, id)) {
            if (slab.kind == Slab::Kind::Mist) continue;
            world_.slabs.push_back(
                {static_cast<std::int32_t>(slab.body.value), partOf(slab.bottomFlat), partOf(slab.topFlat),
                 slab.blocks() ? sim::kNone : static_cast<std::int32_t>(source_.colourInside(slab) & 0xFFFFFF)});
            ++own.slabCount;
        }
    }

    /// A middle texture that can be walked on is solid as far as it shows.
    void addRail(WallId id, sim::Wall& own) const {
        const Wall& wall = level_.walls[id];
        const bool hasFlagsInArguments = level_.origin->format == MapFormat::Hexen && wall.action.special != 0;
        if (!(hasFlagsInArguments ? inUdmfForm(wall, *level_.origin, definitions_) : wall).extras.flag("midtex3d"))
            return;
        const Mesh mesh = wallMesh(source_, id);
        Bounds shown;
        for (const Patch& patch : mesh.patches) {
            if (patch.look != Patch::Look::Masked || patch.slab) continue;
            for (const MeshVertex& vertex : mesh.verticesOf(patch)) shown.add(vertex.position);
        }
        if (!shown.empty()) std::tie(own.railBottom, own.railTop) = std::pair(shown.low[2], shown.high[2]);
    }

    void addSectors() {
        std::map<TerrainId, std::int32_t> fields;
        for (const auto& [id, natural] : level_.terrains) {
            const auto ground = std::make_shared<Terrain>(*source_.topology.ground(id));
            fields[id] = static_cast<std::int32_t>(world_.fields.size());
            sim::HeightField& field = world_.fields.emplace_back(
                sim::HeightField{{toUnits(ground->origin.x), toUnits(ground->origin.y), toUnits(ground->cell),
                                  ground->scale, ground->offset, ground->samples.columns(), ground->samples.rows()},
                                 {},
                                 ground});
            ground->samples.eachTileIn(ground->samples.whole(), [&](auto tile) {
                field.tiles.push_back(ground->samples.tile(tile).samples.data());
            });
        }
        std::unordered_map<Name, std::int32_t> textures;
        world_.sectors.resize(level_.sectors.nextId().value);
        for (const auto& [id, sector] : level_.sectors) {
            sim::Sector& own = world_.sectors[id.value];
            for (const FlatKind kind : kFlatKinds) {
                const Plane plane = source_.plane(id, kind);
                own.parts.at(kind == FlatKind::Ceiling) = {-plane.a / plane.c, -plane.b / plane.c, -plane.d / plane.c,
                                                           sector.flat(kind).height};
            }
            if (level_.terrainOf(id)) own.field = fields[sector.terrain];
            addSlabs(id, own);
            own.light = sector.light;
            for (const FlatKind kind : kFlatKinds) {
                const Name name = sector.flat(kind).texture;
                const auto [known, isNew] = textures.try_emplace(name.upper(), world_.flats.size());
                if (isNew) world_.flats.push_back(name.text());
                own.textures.at(kind == FlatKind::Ceiling) = known->second;
            }
        }
        for (const auto& [id, face] : source_.topology.faces()) {
            for (const Area& area : face->areas) {
                const Fill filled = fill(outlinesOf(area.rings));
                for (std::size_t i = 0; i < filled.corners.size(); ++i) {
                    if (i % 3 == 0)
                        world_.footprints.push_back({.sector = static_cast<std::int32_t>(area.sector.value)});
                    world_.footprints.back().x.at(i % 3) = toUnits(filled.points[filled.corners[i]].x);
                    world_.footprints.back().y.at(i % 3) = toUnits(filled.points[filled.corners[i]].y);
                }
            }
        }
    }

    [[nodiscard]] std::int32_t blocksOf(const Wall& wall) const {
        using sim::Wall;
        constexpr std::int32_t kCreatures = Wall::kPlayers | Wall::kWalkers | Wall::kFliers;
        constexpr std::int32_t kEverything = kCreatures | Wall::kMissiles | Wall::kBullets | Wall::kSight | Wall::kUse;
        static constexpr std::array<std::pair<std::string_view, std::int32_t>, 9> kFlags{
            {{"blockplayers", Wall::kPlayers},
             {"blocklandmonsters", Wall::kWalkers},
             {"blockfloaters", Wall::kFliers},
             {"blockeverything", kEverything},
             {"blockprojectiles", Wall::kMissiles},
             {"blockhitscan", Wall::kBullets},
             {"blocksight", Wall::kSight},
             {"blockuse", Wall::kUse},
             {"passuse", Wall::kPassesUse}}};
        std::int32_t blocks = (wall.has(kBlocking) ? kCreatures : 0) |
                              (wall.has(kBlocksMonsters) ? Wall::kWalkers | Wall::kFliers : 0) |
                              (wall.has(kBlocksSound) ? Wall::kNoise : 0) | (wall.closed ? kEverything : 0);
        for (const auto& [key, bits] : kFlags) {
            // An old map may have rubbish in the bits that later engines gave a meaning.
            if (!wall.extras.empty() && wall.extras.flag(key) && definitions_.hasWallFlag(key)) blocks |= bits;
        }
        return blocks;
    }

    void addWalls() {
        world_.walls.resize(level_.walls.nextId().value);
        for (const auto& [id, wall] : level_.walls) {
            const auto [from, to] = level_.segment(id);
            sim::Wall& own = world_.walls[id.value] = {toUnits(from.x),
                                                       toUnits(from.y),
                                                       toUnits(to.x),
                                                       toUnits(to.y),
                                                       simNumberOf(level_.sectorOn({id, Facing::Front})),
                                                       simNumberOf(level_.sectorOn({id, Facing::Back})),
                                                       blocksOf(wall)};
            addRail(id, own);
        }
    }

    void measureStepTextures() {
        constexpr double kWithoutAny = 32000;
        std::vector<SectorId> sectors;
        for (const sim::Action& action : world_.actions) {
            if (action.goal != sim::Action::kByTexture) continue;
            for (const std::int32_t sector : world_.targetsOf(action)) sectors.emplace_back(sector);
        }
        sortUnique(sectors);
        for (const SectorId sector : sectors) world_.sectors[sector.value].shortest.fill(kWithoutAny);
        for (const WallSide side : sidesOf(level_, sectors)) {
            if (!level_.walls[side.wall].isOpening()) continue;
            for (const auto& [part, tier] : {std::pair(sim::kFloor, Tier::Lower), {sim::kCeiling, Tier::Upper}}) {
                double& shortest = world_.sectors[level_.sectorOn(side).value].shortest.at(part);
                for (const Name name : {level_.side(side)->texture(tier), level_.side(side.other())->texture(tier)}) {
                    if (!name.empty())
                        shortest = std::min(shortest, source_.assets.textures.get(name, TextureUse::Wall).height());
                }
            }
        }
    }

    /// What stands of such a wall is added after the level's own walls, whose numbers stay.
    void openThresholds() {
        for (const auto& [id, wall] : level_.walls) {
            const std::optional<std::vector<Segment>> parts = standingParts(source_, id);
            if (!parts) continue;
            const std::int32_t sector = std::exchange(world_.walls[id.value], {}).front;
            for (const auto& [from, to] : *parts)
                world_.walls.push_back({toUnits(from.x), toUnits(from.y), toUnits(to.x), toUnits(to.y), sector});
        }
    }

    WorldDraft draft_;
    const MeshSource& source_ = draft_.source;
    const Level& level_ = draft_.level;
    const Definitions& definitions_ = draft_.definitions;
    sim::World& world_ = draft_.world;
};

}  // namespace

sim::World worldOf(const Topology& topology, const Assets& assets, const PlayOptions& options,
                   std::vector<ModelMeshPtr>* meshes) {
    return WorldBuilder(topology, assets, options).run(meshes);
}

PlayFaults playFaultsOf(const Topology& topology, const Assets& assets) {
    WorldBuilder builder(topology, assets, {});
    std::ignore = builder.run(nullptr);
    return builder.faults();
}

sim::Body bodyOf(const Level& level, const Definitions& definitions) {
    const Properties values = definitions.properties(component::kEnvironment, level.settings->environment);
    // Rounded, since the last bit of a tangent differs between machines.
    const double steepest =
        std::round(std::tan(values.number(property::kPlayerSlope) * std::numbers::pi / 180) * 1024 + 1) / 1024;
    return {values.number(property::kPlayerRadius), values.number(property::kPlayerHeight),
            values.number(property::kPlayerStep),   values.number(property::kPlayerSpeed),
            values.number(property::kPlayerJump),   steepest};
}

bool isSeenInPlay(const Object& object, const Definitions& definitions, int skill) {
    const ThingType& type = definitions.thing(object.thingType());
    return isInPlay(object, skill) && !type.isStart() && type.role != ThingType::Role::Destination;
}

Name thrownTexture(Name texture, const TextureLibrary& textures) {
    const Name other = textures.switchPartnerOf(texture);
    return textures.contains(other) ? other : Name();
}

}  // namespace merlon
