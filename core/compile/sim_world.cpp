#include "core/compile/sim_world.h"

#include <numbers>
#include <set>
#include <unordered_map>

#include "core/base/text.h"
#include "core/compile/scripted_objects.h"
#include "core/compile/wall_actions.h"
#include "core/game/links.h"
#include "core/game/wall_forms.h"
#include "core/level/tags.h"
#include "core/scene/thresholds.h"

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

sim::Vec vecOf(const Vector3& v) { return {v.x(), v.y(), v.z()}; }

class WorldBuilder {
public:
    WorldBuilder(const Topology& topology, const Assets& assets)
        : source_{topology, assets}, level_(topology.level()), definitions_(assets.definitions) {}

    sim::World run(std::vector<ModelMeshPtr>* meshes) && {
        world_.body = bodyOf(level_, definitions_);
        std::vector<std::array<std::uint16_t, 2>> round;
        for (int i = 0; i < 12; ++i)
            round.push_back({static_cast<std::uint16_t>(kLast / 2.0 * (1 + std::cos(i * std::numbers::pi / 6))),
                             static_cast<std::uint16_t>(kLast / 2.0 * (1 + std::sin(i * std::numbers::pi / 6)))});
        world_.shapes = {prism({{0, 0}, {kLast, 0}, {kLast, kLast}, {0, kLast}}), prism(round)};
        addSectors();
        for (const auto& [id, object] : level_.objects) {
            if (definitions_.thing(object.thingType()).role == ThingType::Role::Destination)
                destinations_.push_back(id);
            if (!object.name.empty()) named_[object.name.text()] = id;
        }
        for (const auto& [id, object] : level_.objects) {
            if (isInPlay(object)) addObject(id, object);
        }
        addWalls();
        openThresholds();
        addScriptedObjects(source_, world_);
        if (const ObjectId start = level_.playerStart()) {
            world_.start.at = placeOf(start);
            world_.start.heading = level_.objects[start].angle;
        }
        if (meshes) *meshes = std::move(meshes_);
        return std::move(world_);
    }

private:
    enum { kBox, kCylinder };

    [[nodiscard]] sim::Vec placeOf(ObjectId id) const { return vecOf(poseOf(source_.topology, id).position); }

    std::int32_t textOf(const std::string& text) {
        if (text.empty()) return sim::kNone;
        const auto [known, isNew] = texts_.try_emplace(text, world_.texts.size());
        if (isNew) world_.texts.push_back(text);
        return known->second;
    }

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
            own.texture = textures.try_emplace(sector.floor.texture.upper(), textures.size()).first->second;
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

    /// Returns whether it has anywhere to lead to.
    bool aimTeleporter(WallAction& teleporter) const {
        auto& [action, key, thingTag, sectorTag] = teleporter;
        for (const ObjectId id : destinations_) {
            const Object& object = level_.objects[id];
            const Sector* sector = level_.sectors.find(source_.topology.sectorAt(object.at));
            if ((thingTag == 0 && sectorTag == 0) || (thingTag != 0 && object.thing->tag != thingTag) || !sector ||
                (sectorTag != 0 && !hasTag(*sector, sectorTag)))
                continue;
            action.to = placeOf(id);
            action.heading = object.angle;
            return true;
        }
        return false;
    }

    void addWalls() {
        const auto numberOf = [](SectorId id) { return id ? static_cast<std::int32_t>(id.value) : sim::kNone; };
        // The walls of a link share one run of targets: its start and its length.
        std::unordered_map<WallId, std::pair<std::int32_t, std::int32_t>> runs;
        for (const Link& link : linksOf(level_, definitions_)) {
            if (!link.targets[0].sector()) continue;
            for (const WallId source : link.sources)
                runs.try_emplace(source, world_.targets.size(), link.targets.size());
            for (const Item& target : link.targets) world_.targets.push_back(numberOf(target.sector()));
        }
        const bool hasPlayerFlag = definitions_.hasWallFlag("blockplayers");
        world_.walls.resize(level_.walls.nextId().value);
        for (const auto& [id, wall] : level_.walls) {
            const auto [from, to] = level_.segment(id);
            sim::Wall& own = world_.walls[id.value] = {toUnits(from.x),
                                                       toUnits(from.y),
                                                       toUnits(to.x),
                                                       toUnits(to.y),
                                                       numberOf(level_.sectorOn({id, Facing::Front})),
                                                       numberOf(level_.sectorOn({id, Facing::Back})),
                                                       wall.has(kBlocking) || wall.closed ||
                                                           (hasPlayerFlag && wall.extras.flag("blockplayers")) ||
                                                           wall.extras.flag("blockeverything")};
            addRail(id, own);
            std::optional<WallAction> found = wallActionOf(wall, *level_.origin, definitions_);
            if (!found || (found->action.kind == sim::Action::kTeleport && !aimTeleporter(*found))) continue;
            std::tie(found->action.firstTarget, found->action.targetCount) = runs[id];
            found->action.needs = textOf(found->key);
            found->action.message = textOf(wall.extras.text("message"));
            own.action = static_cast<std::int32_t>(world_.actions.size());
            world_.actions.push_back(found->action);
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
        world_.spots.push_back({placeOf(id), radius, height, static_cast<std::int32_t>(world_.actions.size()),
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
                           .needs = textOf(lowerCase(trimmed(values.text(property::kNeeds)))),
                           .message = textOf(values.text(property::kMessage))};
        if (const auto to = named_.find(values.text(property::kTo)); does == "teleport" && to != named_.end()) {
            action.kind = sim::Action::kTeleport;
            action.to = placeOf(to->second);
            action.heading = level_.objects[to->second].angle;
        }
        addSpot(id, values.number(property::kRadius), values.number(property::kHeight), action);
    }

    void addSolid(std::int32_t shape, const Pose& pose, const Bounds& bounds) {
        const Matrix3 axes = pose.rotation * pose.scale.cwiseProduct(latticeStep(bounds)).asDiagonal();
        const Vector3 corner = pose.toWorld(vectorOf(bounds.low));
        sim::Solid& solid = world_.solids.emplace_back(sim::Solid{.shape = shape});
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

    void addObject(ObjectId id, const Object& object) {
        const ThingType& type = definitions_.thing(object.thingType());
        if (const Extras* pickup = object.component(component::kPickup)) {
            const Properties values = definitions_.properties(component::kPickup, *pickup);
            const std::string item =
                values.text(property::kItem).empty() ? object.name.text() : values.text(property::kItem);
            return addSpot(id, values.number(property::kRadius), 32,
                           {.kind = sim::Action::kTake,
                            .repeats = 0,
                            .gives = textOf(lowerCase(trimmed(item))),
                            .message = textOf(values.text(property::kMessage))});
        }
        if (type.role == ThingType::Role::PickUp) {
            return addSpot(id, type.radius, type.height,
                           {.kind = sim::Action::kTake,
                            .repeats = 0,
                            .gives = textOf(type.gives.empty() ? lowerCase(type.name) : type.gives)});
        }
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
            addSolid(shape, poseOf(source_.topology, id), mesh->bounds);
        } else if (object.thing && type.solid && !type.moves) {
            // With no combat, a monster would block its corridor for good.
            const auto radius = static_cast<float>(type.radius);
            // To Doom's engines a thing is a square that never turns.
            addSolid(definitions_.game.isMerlons() ? kCylinder : kBox, {lifted(object.at, source_.baseOf(object))},
                     {{-radius, -radius, 0}, {radius, radius, static_cast<float>(type.height)}});
        }
    }

    MeshSource source_;
    const Level& level_;
    const Definitions& definitions_;
    sim::World world_;
    std::vector<ModelMeshPtr> meshes_{nullptr, nullptr};
    std::map<std::string, std::int32_t> texts_;
    std::vector<ObjectId> destinations_;
    std::map<std::string, ObjectId> named_;
};

}  // namespace

sim::World worldOf(const Topology& topology, const Assets& assets, std::vector<ModelMeshPtr>* meshes) {
    return WorldBuilder(topology, assets).run(meshes);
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

bool isInPlay(const Object& object) {
    constexpr std::uint32_t kAloneOnMiddleSkill = 1U << 6 | 1U << 2;
    return !object.thing || (object.thing->flags & kAloneOnMiddleSkill) == kAloneOnMiddleSkill;
}

bool isSeenInPlay(const Object& object, const Definitions& definitions) {
    const ThingType& type = definitions.thing(object.thingType());
    return isInPlay(object) && !type.isStart() && type.role != ThingType::Role::Destination;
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
