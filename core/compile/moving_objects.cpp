#include "core/compile/moving_objects.h"

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/compile/own_cast.h"
#include "core/compile/sim_world.h"
#include "core/game/cast_types.h"
#include "core/topology/poses.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// Rounded, since the last bit of a sine differs between machines.
sim::Vec simVectorOf(const Vector3& vector) {
    constexpr double kSteps = 1 << 30;
    const Vector3 whole = (vector * kSteps).array().round() / kSteps;
    return {whole.x(), whole.y(), whole.z()};
}

double distanceBetween(const sim::Vec& a, const sim::Vec& b) { return std::sqrt((a - b).dot(a - b)); }

int placeOfChoice(const std::string& choice, std::initializer_list<std::string_view> all) {
    return static_cast<int>(std::find(all.begin(), all.end(), choice) - all.begin()) % static_cast<int>(all.size());
}

double waitAt(const MeshSource& source, ObjectId waypoint) {
    const Extras& own = *source.level().objects[waypoint].component(component::kWaypoint);
    return std::round(source.assets.definitions.properties(component::kWaypoint, own).number(property::kWait) *
                      sim::kTicsASecond);
}

/// Its origin, or the middle of one side of its model.
Vector3 hingeOf(const Prop& prop, const std::string& side) {
    Vector3 local = Vector3::Zero();
    if (!prop.hasModel() || side == "origin") return prop.pose.position;
    const int axis = side.back() == 'x' ? 0 : 1;
    local[axis] = (side[0] == '-' ? prop.mesh->bounds.low : prop.mesh->bounds.high).at(axis);
    return prop.meshPose.toWorld(local);
}

/// It keeps an even speed, and its waits are added to its time.
void addPath(const MeshSource& source, const std::vector<ObjectId>& path, sim::LiveObject& own,
             std::vector<sim::Waypoint>& waypoints) {
    std::vector<sim::Waypoint> stops;
    for (const ObjectId id : path)
        stops.push_back({simVectorOf(poseOf(source.topology, id).position), waitAt(source, id)});
    if (own.movement.then == sim::Movement::kLoops) stops.push_back({own.origin});
    double length = 0;
    for (std::size_t i = 0; i < stops.size(); ++i)
        stops[i].arrival = length += distanceBetween(stops[i].at, i == 0 ? own.origin : stops[i - 1].at);
    double waited = 0;
    for (sim::Waypoint& stop : stops) {
        stop.arrival = waited + own.movement.tics * (length > 0 ? stop.arrival / length : 1);
        waited += stop.wait;
    }
    own.movement.tics += waited;
    own.path = {static_cast<std::int32_t>(waypoints.size()), static_cast<std::int32_t>(stops.size())};
    waypoints.insert(waypoints.end(), stops.begin(), stops.end());
}

bool hasAMovement(const Object& object) { return object.component(component::kMotion) && !isOfOwnCast(object); }

}  // namespace

void chooseLiveObjects(WorldDraft& draft) {
    const Mentions& mentions = draft.mentions;
    const bool areDirected = std::ranges::any_of(
        std::array{"move", "turn", "show", "hide", "spawn", "animate", "sound", "hurt", "heal", "health"},
        [&](std::string_view word) { return mentions.words.contains(word); });
    const bool takesCommands =
        mentions.names.contains("look") || mentions.names.contains("talk") || mentions.names.contains("use");
    std::set<ObjectId> parents;
    for (const auto& [id, object] : draft.level.objects) {
        if (object.parent && !object.component(component::kWaypoint)) parents.insert(object.parent);
    }
    std::vector<ObjectId> chosen;
    for (const auto& [id, object] : draft.level.objects) {
        const bool isScripted = object.component(component::kScript) != nullptr;
        const bool carries = isScripted || (takesCommands && !object.name.empty()) || parents.contains(id) ||
                             object.parent || object.component(component::kTrigger) ||
                             object.component(component::kSound) || object.component(component::kLight);
        const bool isNamed =
            areDirected && (isScripted || !object.name.empty()) &&
            (mentions.maySay(lowerCase(draft.nameOf(id))) || (isScripted && mentions.names.contains("me")));
        if (isInPlay(object, draft.options.skill) &&
            (isNamed || hasAMovement(object) || object.component(component::kAbsent) ||
             (isOfOwnCast(object) && carries)))
            chosen.push_back(id);
    }
    std::ranges::stable_sort(chosen, {}, [&](ObjectId id) { return draft.level.depthOf(id); });
    for (const ObjectId id : chosen) draft.live.emplace(id, draft.live.size());
    std::vector<Bounds> boxes(chosen.size());
    for (const auto& [id, object] : draft.level.objects) {
        const std::int32_t owner = draft.ownerOf(id);
        if (owner != sim::kNone && !object.component(component::kWaypoint))
            boxes[owner].add(Prop(draft.source, id).bounds);
    }
    for (const ObjectId id : chosen) {
        const Object& object = draft.level.objects[id];
        sim::LiveObject own =
            liveObjectOf(draft.source, id, boxes[draft.live[id]], draft.paths[id], draft.world.waypoints);
        own.parent = draft.ownerOf(object.parent);
        own.startsHidden = object.component(component::kAbsent) != nullptr;
        draft.world.objects.push_back(own);
    }
}

sim::LiveObject liveObjectOf(const MeshSource& source, ObjectId id, const Bounds& bounds,
                             const std::vector<ObjectId>& path, std::vector<sim::Waypoint>& waypoints) {
    const Object& object = source.level().objects[id];
    const Prop prop(source, id);
    const sim::Vec origin = simVectorOf(prop.pose.position);
    sim::LiveObject own{.origin = origin,
                        .pivot = origin,
                        .low = origin,
                        .high = origin,
                        .object = static_cast<std::int32_t>(id.value)};
    if (!bounds.empty())
        std::tie(own.low, own.high) = std::pair(simVectorOf(vectorOf(bounds.low)), simVectorOf(vectorOf(bounds.high)));
    if (!hasAMovement(object)) return own;
    const Properties values =
        source.assets.definitions.properties(component::kMotion, *object.component(component::kMotion));
    const Matrix3 axes = rotationOf({object.angle});
    own.pivot = simVectorOf(hingeOf(prop, values.text(property::kHinge)));
    own.movement = {.slide = simVectorOf(axes * Vector3(values.number(property::kX), values.number(property::kY),
                                                        values.number(property::kZ))),
                    .swing = values.number(property::kSwing),
                    .tilt = values.number(property::kTilt),
                    .tiltAxis = WorldDraft::headingOf(object.angle),
                    .tics = std::max(1.0, std::round(values.number(property::kSeconds) * sim::kTicsASecond)),
                    .wait = std::round(values.number(property::kWait) * sim::kTicsASecond),
                    .when = static_cast<sim::Movement::When>(
                        placeOfChoice(values.text(property::kWhen), {"used", "stood on", "opened", "always"})),
                    .then = static_cast<sim::Movement::Then>(placeOfChoice(
                        values.text(property::kThen), {"toggles", "returns", "stays", "repeats", "loops"}))};
    if (!path.empty()) addPath(source, path, own, waypoints);
    return own;
}

void addMovements(WorldDraft& draft) {
    for (const auto& [id, index] : draft.live) {
        if (!hasAMovement(draft.level.objects[id])) continue;
        const Properties values =
            draft.definitions.properties(component::kMotion, *draft.level.objects[id].component(component::kMotion));
        sim::LiveObject& own = draft.world.objects[index];
        sim::Movement& movement = own.movement;
        const std::int32_t lock = draft.lockNeeding(values.text(property::kNeeds));
        movement.action = draft.add({.kind = sim::Action::kMoveObject, .lock = lock, .object = index});
        movement.opens = addOpeningFor(draft, id, values.text(property::kOpens), 1);
        movement.closes = addOpening(draft, values.text(property::kOpens), -1);
        // One that never rests would never be quiet.
        const bool isRestless = movement.when == sim::Movement::kAlways &&
                                values.value(property::kSound) ==
                                    draft.definitions.properties(component::kMotion, {}).value(property::kSound);
        movement.sound = isRestless ? sim::kNone : addSound(draft.world.cast, values.text(property::kSound));
        own.isDoor = movement.when == sim::Movement::kUsed && lock == sim::kNone && movement.opens == sim::kNone &&
                     own.path.count == 0 && !movement.goesOn();
    }
}

sim::Run addPatrol(WorldDraft& draft, ObjectId id) {
    constexpr double kStep = 24;
    constexpr double kCloses = 32;
    const Object& object = draft.level.objects[id];
    const Extras* actor = object.component(component::kActor);
    if (!actor || draft.paths[id].empty()) return {};
    std::vector<sim::Waypoint> round;
    for (const ObjectId waypoint : draft.paths[id]) {
        sim::Vec at = draft.placeOf(waypoint);
        const std::optional<Span> span =
            spanUnder(draft.source.topology, draft.level.objects[waypoint].at, at.z + kStep);
        if (span && (!actor->flag(property::kFlies) || at.z < span->floor)) at.z = span->floor;
        round.push_back({at, waitAt(draft.source, waypoint)});
    }
    const sim::Vec last = round.back().at;
    if ((last - draft.placeOf(id)).across() > kCloses &&
        (round.size() < 3 || (last - round[0].at).across() > kCloses)) {
        for (std::size_t i = round.size() - 1; i-- > 0;) round.push_back(round[i]);
        round.push_back({draft.placeOf(id), round[draft.paths[id].size() - 1].wait});
    }
    const sim::Run run{static_cast<std::int32_t>(draft.world.waypoints.size()),
                       static_cast<std::int32_t>(round.size())};
    draft.world.waypoints.insert(draft.world.waypoints.end(), round.begin(), round.end());
    return run;
}

std::int32_t addOpening(WorldDraft& draft, const std::string& name, double way) {
    using sim::Action;
    const std::string key = lowerCase(trimmed(name));
    std::int32_t first = sim::kNone;
    std::vector<SectorId> sectors;
    const auto found = draft.named.find(key);
    for (const ObjectId id : found == draft.named.end() ? std::vector<ObjectId>() : found->second) {
        if (hasAMovement(draft.level.objects[id]))
            first = draft.add(
                {.kind = Action::kMoveObject, .way = way, .causes = 0, .next = first, .object = draft.live.at(id)});
        if (const SectorId sector = draft.source.topology.sectorAt(draft.level.objects[id].at))
            sectors.push_back(sector);
    }
    if (first != sim::kNone) return first;
    if (const std::optional<double> tag = parseNumber(key); tag && std::abs(*tag) < 1e9) {
        for (const std::int32_t sector :
             draft.world.targetsOf({.targets = draft.sectorsTagged(static_cast<int>(*tag))}))
            sectors.emplace_back(sector);
    }
    if (sectors.empty()) return sim::kNone;
    sortUnique(sectors);
    return draft.add({.kind = Action::kMove,
                      .part = sim::kCeiling,
                      .goal = way < 0 ? Action::kOwnFloor : Action::kLowestCeiling,
                      .by = way < 0 ? 0.0 : -4.0,
                      .speed = 2,
                      .causes = 0,
                      .targets = draft.targetsOf(sectors)});
}

std::int32_t addOpeningFor(WorldDraft& draft, const Item& item, const std::string& name, double way) {
    if (trimmed(name).empty()) return sim::kNone;
    const std::int32_t action = addOpening(draft, name, way);
    if (action == sim::kNone)
        draft.faults.emplace_back(item, tr("it opens “%1”, but no object has that name, and no sector that tag", name));
    return action;
}

}  // namespace merlon
