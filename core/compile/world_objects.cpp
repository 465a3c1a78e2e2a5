#include "core/compile/world_objects.h"

#include <numbers>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/compile/actors.h"
#include "core/compile/moving_objects.h"
#include "core/compile/sim_world.h"
#include "core/level/paths.h"
#include "core/topology/poses.h"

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

class ObjectAdder {
public:
    ObjectAdder(WorldDraft& draft, OwnCast& cast) : draft_(draft), cast_(cast) {}

    std::vector<ModelMeshPtr> run() && {
        std::vector<std::array<std::uint16_t, 2>> round;
        for (int i = 0; i < 12; ++i)
            round.push_back({static_cast<std::uint16_t>(kLast / 2.0 * (1 + std::cos(i * std::numbers::pi / 6))),
                             static_cast<std::uint16_t>(kLast / 2.0 * (1 + std::sin(i * std::numbers::pi / 6)))});
        world_.shapes = {prism({{0, 0}, {kLast, 0}, {kLast, kLast}, {0, kLast}}), prism(round)};
        for (const auto& [id, object] : level_.objects) {
            if (!object.name.empty()) named_[object.name.text()] = id;
        }
        for (const auto& [id, object] : level_.objects) {
            if (isInPlay(object, draft_.options.skill)) addObject(id, object);
        }
        return std::move(meshes_);
    }

private:
    enum { kBox, kCylinder };

    /// What an actor carries must not be in its own way.
    [[nodiscard]] bool isCarried(ObjectId id) const {
        while (id && !isOfOwnCast(level_.objects[id])) id = level_.objects[id].parent;
        return static_cast<bool>(id);
    }

    void addSpot(ObjectId id, double radius, double height, const sim::Action& action) {
        world_.spots.push_back({draft_.placeOf(id), radius, height, static_cast<std::int32_t>(world_.actions.size()),
                                static_cast<std::int32_t>(id.value)});
        world_.spots.back().owner = draft_.ownerOf(id);
        if (const std::optional<Item> floor = isCarried(id) ? std::nullopt : floorCarrying(source_.topology, id)) {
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
        const auto lowered = [&](PropertyKey<std::string> key) {
            return draft_.textOf(lowerCase(trimmed(values.text(key))));
        };
        if (does == "exit")
            world_.exits.push_back(
                {static_cast<std::int32_t>(world_.actions.size()), lowered(property::kLevel), lowered(property::kTo)});
        if (does == "checkpoint") action.kind = sim::Action::kCheckpoint;
        if (does == "open") action.next = addOpeningFor(draft_, id, values.text(property::kTo), 1);
        addSpot(id, values.number(property::kRadius), values.number(property::kHeight), action);
    }

    void addSolid(ObjectId id, std::int32_t shape, const Pose& pose, const Bounds& bounds, bool isOpaque) {
        const Matrix3 axes = pose.rotation * pose.scale.cwiseProduct(latticeStep(bounds)).asDiagonal();
        const Vector3 corner = pose.toWorld(vectorOf(bounds.low));
        sim::Solid& solid =
            world_.solids.emplace_back(sim::Solid{.shape = shape, .isOpaque = isOpaque, .owner = draft_.ownerOf(id)});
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
        const bool isOwn = isOfOwnCast(object);
        const std::int32_t index = isOwn ? cast_.typeOf(id) : actorTypeOf(draft_, object);
        if (index == sim::kNone) return false;
        const sim::ActorType& actor = world_.cast.actors[index];
        const bool isMonster = actor.walks.count > 0 && actor.side == sim::ActorType::kEnemy;
        const bool isIssued =
            isOwn && actor.weapon != sim::kNone && object.component(component::kWeapon)->flag(property::kIssued);
        const std::int32_t owner = draft_.live.contains(id) ? draft_.live[id] : sim::kNone;
        world_.absent.push_back(static_cast<std::int32_t>(id.value));
        if (isIssued || (isMonster && !draft_.options.hasMonsters)) {
            if (owner != sim::kNone) world_.objects[owner].startsHidden = 1;
        } else {
            if (owner != sim::kNone) world_.objects[owner].spawn = static_cast<std::int32_t>(world_.spawns.size());
            world_.spawns.push_back({.at = {toUnits(object.at.x), toUnits(object.at.y), source_.baseOf(object)},
                                     .facing = WorldDraft::headingOf(object.angle + frontOf(object)),
                                     .type = index,
                                     .object = static_cast<std::int32_t>(id.value),
                                     .thing = object.thingType(),
                                     .lurks = object.thing && (object.thing->flags & kAmbush) != 0,
                                     .path = addPatrol(draft_, id),
                                     .owner = owner});
        }
        return isOwn || actor.health > 0 || actor.isPickUp();
    }

    void addLandmark(ObjectId id, const Object& object) {
        // Whether an actor or a supply is still there is known only of a live one.
        const bool shows = (object.component(component::kModel) || object.component(component::kSprite)) &&
                           (!isOfOwnCast(object) || draft_.live.contains(id));
        world_.landmarks.push_back({.at = draft_.placeOf(id),
                                    .facing = WorldDraft::headingOf(object.angle + frontOf(object)),
                                    .name = draft_.textOf(lowerCase(trimmed(object.name.text()))),
                                    .object = static_cast<std::int32_t>(id.value),
                                    .owner = draft_.ownerOf(id),
                                    .shows = shows});
    }

    void addObject(ObjectId id, const Object& object) {
        if (!trimmed(object.name.text()).empty() && !object.component(component::kTile)) addLandmark(id, object);
        const ThingType& type = definitions_.thing(object.thingType());
        if (const Extras* trigger = object.component(component::kTrigger); trigger && isOfOwnCast(object))
            addTrigger(id, definitions_.properties(component::kTrigger, *trigger));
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
            if (collision == "none" || isCarried(id) || mesh->bounds.empty() || !mesh->problem.empty()) return;
            const std::int32_t shape = [&]() -> std::int32_t {
                if (collision == "box") return kBox;
                return collision == "cylinder" ? kCylinder : shapeOf(mesh);
            }();
            addSolid(id, shape, poseOf(source_.topology, id), mesh->bounds, /*isOpaque=*/true);
        } else if (object.thing && type.solid && !type.moves) {
            // A monster that does not fight would block its corridor for good.
            const auto radius = static_cast<float>(type.radius);
            // To Doom's engines a thing is a square that never turns.
            addSolid(id, definitions_.game.isMerlons() ? kCylinder : kBox, {lifted(object.at, source_.baseOf(object))},
                     {{-radius, -radius, 0}, {radius, radius, static_cast<float>(type.height)}}, /*isOpaque=*/false);
        }
    }

    WorldDraft& draft_;
    OwnCast& cast_;
    const MeshSource& source_ = draft_.source;
    const Level& level_ = draft_.level;
    const Definitions& definitions_ = draft_.definitions;
    sim::World& world_ = draft_.world;
    std::vector<ModelMeshPtr> meshes_{nullptr, nullptr};
    std::map<std::string, ObjectId> named_;
};

}  // namespace

std::vector<ModelMeshPtr> addObjects(WorldDraft& draft, OwnCast& cast) { return ObjectAdder(draft, cast).run(); }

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

}  // namespace merlon
