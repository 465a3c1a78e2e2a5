#include "core/compile/sim_world.h"

#include <numbers>
#include <unordered_map>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/compile/actors.h"
#include "core/compile/scripted_objects.h"
#include "core/compile/sector_forces.h"
#include "core/compile/wall_actions.h"
#include "core/game/wall_forms.h"
#include "core/scene/thresholds.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

constexpr std::uint16_t kLast = 65535;

/// A closed prism over these corners, from the bottom of the lattice to its top.
sim::Shape prism(const std::vector<std::array<std::uint16_t, 2>>& outline) {
    sim::Shape shape;
    const auto count = static_cast<std::uint32_t>(2 * outline.size());
    for (const auto& [x, y] : outline) shape.corners.insert(shape.corners.end(), {{x, y, 0}, {x, y, kLast}});
    for (std::uint32_t i = 0; i < count; i += 2) {
        const std::uint32_t next = (i + 2) % count;
        shape.indices.insert(shape.indices.end(), {i, next, next + 1, i, next + 1, i + 1});
        if (i > 0 && next > 0) shape.indices.insert(shape.indices.end(), {0, next, i, 1, i + 1, next + 1});
    }
    return shape;
}

class WorldBuilder {
public:
    WorldBuilder(const Topology& topology, const Assets& assets, const PlayOptions& options)
        : draft_(topology, assets, options) {}

    sim::World run(std::vector<ModelMeshPtr>* meshes) && {
        world_.body = bodyOf(level_, definitions_);
        std::vector<std::array<std::uint16_t, 2>> round;
        for (int i = 0; i < 12; ++i)
            round.push_back({static_cast<std::uint16_t>(kLast / 2.0 * (1 + std::cos(i * std::numbers::pi / 6))),
                             static_cast<std::uint16_t>(kLast / 2.0 * (1 + std::sin(i * std::numbers::pi / 6)))});
        world_.shapes = {prism({{0, 0}, {kLast, 0}, {kLast, kLast}, {0, kLast}}), prism(round)};
        addSectors();
        addEffects(draft_);
        addCast(draft_);
        for (const auto& [id, object] : level_.objects) {
            if (!object.name.empty()) named_[object.name.text()] = id;
        }
        for (const auto& [id, object] : level_.objects) {
            if (isInPlay(object, draft_.options.skill)) addObject(id, object);
        }
        addWalls();
        addWallActions(draft_);
        measureStepTextures();
        openThresholds();
        addScriptedObjects(draft_);
        if (const ObjectId start = level_.playerStart()) {
            world_.start.at = draft_.placeOf(start);
            world_.start.facing = draft_.facingOf(start);
        }
        if (meshes) *meshes = std::move(meshes_);
        return std::move(world_);
    }

private:
    enum { kBox, kCylinder };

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

    void addSpot(ObjectId id, double radius, double height, const sim::Action& action) {
        world_.spots.push_back({draft_.placeOf(id), radius, height, static_cast<std::int32_t>(world_.actions.size()),
                                static_cast<std::int32_t>(id.value)});
        if (const std::optional<Item> floor = floorCarrying(source_.topology, id)) {
            world_.spots.back().rides = static_cast<std::int32_t>(floor->sector().value);
            world_.spots.back().ridden = floor->flat() == FlatKind::Floor ? sim::kFloor : sim::kCeiling;
        }
        world_.actions.push_back(action);
    }

    void addTrigger(ObjectId id, const Properties& values) {
        const std::string does = values.text(property::kDoes);
        sim::Action action{.kind = does == "exit" ? sim::Action::kExit : sim::Action::kSay,
                           .repeats = !values.flag(property::kOnce),
                           .lock = draft_.lockNeeding(values.text(property::kNeeds)),
                           .message = draft_.textOf(values.text(property::kMessage))};
        if (const auto to = named_.find(values.text(property::kTo)); does == "teleport" && to != named_.end()) {
            action.kind = sim::Action::kTeleport;
            action.to = draft_.placeOf(to->second);
            action.facing = draft_.facingOf(to->second);
        }
        addSpot(id, values.number(property::kRadius), values.number(property::kHeight), action);
    }

    void addSolid(std::int32_t shape, const Pose& pose, const Bounds& bounds, bool isOpaque) {
        const Matrix3 axes = pose.rotation * pose.scale.cwiseProduct(latticeStep(bounds)).asDiagonal();
        const Vector3 corner = pose.toWorld(vectorOf(bounds.low));
        sim::Solid& solid = world_.solids.emplace_back(sim::Solid{.shape = shape, .isOpaque = isOpaque});
        for (int i = 0; i < 12; ++i) solid.place.at(i) = i % 4 < 3 ? axes(i / 4, i % 4) : corner[i / 4];
        world_.start.bedrock = std::min<double>(world_.start.bedrock, pose.toWorld(bounds).low[2]);
    }

    std::int32_t shapeOf(const ModelMeshPtr& shared) {
        const ModelMesh& mesh = *shared;
        const auto known = std::find(meshes_.begin(), meshes_.end(), shared);
        if (known != meshes_.end()) return static_cast<std::int32_t>(known - meshes_.begin());
        meshes_.push_back(shared);
        sim::Shape& shape = world_.shapes.emplace_back(sim::Shape{{}, mesh.indices});
        for (const ModelVertex& vertex : mesh.vertices)
            shape.corners.push_back(latticePoint(vertex.position, mesh.bounds));
        return static_cast<std::int32_t>(meshes_.size()) - 1;
    }

    void addPickUp(ObjectId id, double radius, double height, const std::string& item, const std::string& form,
                   const std::string& message) {
        addSpot(id, radius, height,
                {.kind = sim::Action::kTake,
                 .repeats = 0,
                 .gives = draft_.textOf(item),
                 .form = form == item ? sim::kNone : draft_.textOf(form),
                 .message = draft_.textOf(message.empty() && !item.empty() ? tr("Picked up: %1.", item) : message)});
    }

    /// Returns whether there is no more to the object than that.
    bool addActor(ObjectId id, const Object& object) {
        constexpr std::uint32_t kAmbush = 1U << 5;
        const std::int32_t index = actorTypeOf(draft_, object);
        if (index == sim::kNone) return false;
        const sim::ActorType& actor = world_.cast.actors[index];
        const bool isLeftOut = !draft_.options.hasMonsters && actor.walks.count > 0;
        world_.absent.push_back(static_cast<std::int32_t>(id.value));
        if (!isLeftOut)
            world_.spawns.push_back({{toUnits(object.at.x), toUnits(object.at.y), source_.baseOf(object)},
                                     draft_.facingOf(id),
                                     index,
                                     static_cast<std::int32_t>(id.value),
                                     object.thingType(),
                                     (object.thing.value().flags & kAmbush) != 0});
        return actor.health > 0 || actor.isPickUp();
    }

    void addObject(ObjectId id, const Object& object) {
        const ThingType& type = definitions_.thing(object.thingType());
        if (addActor(id, object)) return;
        if (const Extras* pickup = object.component(component::kPickup)) {
            const Properties values = definitions_.properties(component::kPickup, *pickup);
            const std::string item = lowerCase(
                trimmed(values.text(property::kItem).empty() ? object.name.text() : values.text(property::kItem)));
            return addPickUp(id, values.number(property::kRadius), 32, item, item, values.text(property::kMessage));
        }
        if (type.role == ThingType::Role::PickUp)
            return addPickUp(id, type.radius, type.height, type.gives.empty() ? lowerCase(type.name) : type.gives,
                             lowerCase(type.name), "");
        if (const Extras* trigger = object.component(component::kTrigger))
            addTrigger(id, definitions_.properties(component::kTrigger, *trigger));
        if (const Extras* model = object.component(component::kModel)) {
            const std::string collision = definitions_.properties(component::kModel, *model).text(property::kCollision);
            const ModelMeshPtr mesh = source_.assets.models.mesh(lookOf(*model, source_.assets));
            if (collision == "none" || mesh->bounds.empty() || !mesh->problem.empty()) return;
            const std::int32_t shape = [&]() -> std::int32_t {
                if (collision == "box") return kBox;
                return collision == "cylinder" ? kCylinder : shapeOf(mesh);
            }();
            addSolid(shape, poseOf(source_.topology, id), mesh->bounds, /*isOpaque=*/true);
        } else if (object.thing && type.solid && !type.moves) {
            // A monster that does not fight would block its corridor for good.
            const auto radius = static_cast<float>(type.radius);
            // To Doom's engines a thing is a square that never turns.
            addSolid(definitions_.game.isMerlons() ? kCylinder : kBox, {lifted(object.at, source_.baseOf(object))},
                     {{-radius, -radius, 0}, {radius, radius, static_cast<float>(type.height)}}, /*isOpaque=*/false);
        }
    }

    WorldDraft draft_;
    const MeshSource& source_ = draft_.source;
    const Level& level_ = draft_.level;
    const Definitions& definitions_ = draft_.definitions;
    sim::World& world_ = draft_.world;
    std::vector<ModelMeshPtr> meshes_{nullptr, nullptr};
    std::map<std::string, ObjectId> named_;
};

}  // namespace

sim::World worldOf(const Topology& topology, const Assets& assets, const PlayOptions& options,
                   std::vector<ModelMeshPtr>* meshes) {
    return WorldBuilder(topology, assets, options).run(meshes);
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

bool isInPlay(const Object& object, int skill) {
    constexpr std::uint32_t kAlone = 1U << 6;
    const std::uint32_t wanted = kAlone | 1U << (std::clamp(skill, 1, 5) - 1);
    return !object.thing || (object.thing->flags & wanted) == wanted;
}

bool isSeenInPlay(const Object& object, const Definitions& definitions, int skill) {
    const ThingType& type = definitions.thing(object.thingType());
    return isInPlay(object, skill) && !type.isStart() && type.role != ThingType::Role::Destination;
}

Vector3 latticeStep(const Bounds& bounds) {
    return (vectorOf(bounds.high) - vectorOf(bounds.low)).cwiseMax(1e-3) / kLast;
}

std::array<std::uint16_t, 3> latticePoint(const Float3& position, const Bounds& bounds) {
    const Vector3 steps = (vectorOf(position) - vectorOf(bounds.low))
                              .cwiseQuotient(latticeStep(bounds))
                              .array()
                              .round()
                              .max(0)
                              .min(kLast);
    return {static_cast<std::uint16_t>(steps.x()), static_cast<std::uint16_t>(steps.y()),
            static_cast<std::uint16_t>(steps.z())};
}

Name thrownTexture(Name texture, const TextureLibrary& textures) {
    const Name other = textures.switchPartnerOf(texture);
    return textures.contains(other) ? other : Name();
}

}  // namespace merlon
