#include <set>

#include "core/base/words.h"
#include "core/checks/clearance.h"
#include "core/checks/finders.h"
#include "core/game/links.h"
#include "core/game/numbers.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

using Kind = Problem::Kind;

/// One problem for each number that means nothing, with all that bear it.
template <class Describe>
void addUnknown(const Topology& topology, Kind kind, const std::map<int, std::vector<Item>>& bearers,
                const std::string& fix, const Describe& describe, std::vector<Problem>& problems) {
    for (const auto& [number, items] : bearers) {
        problems.push_back(
            {kind, /*isError=*/false, describe(number, items.size()), placeOf(topology, items[0]), items, fix});
    }
}

/// Among models, which may be all the level that there is, a place in no sector is not outside.
bool isAmongModels(const Topology& topology, Point point) {
    const Level& level = topology.level();
    for (const ObjectId id :
         topology.objectsIn(Box::around(point, (level.sectors.empty() ? 2 * kCoordinateRange : 256) * kUnit))) {
        const Object& object = level.objects[id];
        if (object.component(component::kModel) &&
            (level.sectors.empty() || (object.component(component::kTile) && distance(object.at, point) < 256)))
            return true;
    }
    return false;
}

}  // namespace

void reportThings(const Topology& topology, const Definitions& definitions,
                  const std::map<ObjectId, Clearance::Trouble>& troubles, std::vector<Problem>& problems) {
    using Trouble = Clearance::Trouble;
    const Level& level = topology.level();
    const ObjectId start = level.playerStart();
    for (const auto& [id, trouble] : troubles) {
        const Object& object = level.objects[id];
        const ThingType& type = definitions.thing(object.thingType());
        // Markers without a sprite work from anywhere.
        if (trouble == Trouble::Outside && type.sprite.empty() && !type.name.empty()) continue;
        if (trouble == Trouble::Outside && isAmongModels(topology, object.at)) continue;
        const std::string who = type.name.empty() ? tr("Thing %1", id.value) : tr("%1 (thing %2)", type.name, id.value);
        const std::string message = [&, trouble = trouble]() -> std::string {
            if (trouble == Trouble::Outside) return tr("%1 is outside the level", who);
            if (trouble == Trouble::InWall) return tr("%1 is stuck in a wall", who);
            if (trouble == Trouble::TooTall) return tr("%1 is too tall for its sector", who);
            return tr("%1 is stuck in another thing", who);
        }();
        problems.push_back({trouble == Trouble::Outside ? Kind::ThingOutside : Kind::ThingStuck,
                            id == start && trouble == Trouble::Outside,
                            message,
                            object.at,
                            {id},
                            tr("Move it to a free place")});
    }
}

void findThingProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    std::map<int, std::vector<Item>> unknown;
    for (const auto& [id, object] : level.objects) {
        if (object.thing && definitions.thing(object.thingType()).name.empty())
            unknown[object.thingType()].emplace_back(id);
    }
    addUnknown(
        topology, Kind::UnknownType, unknown, tr("Delete those things"),
        [](int type, std::size_t count) { return tr("Thing type %1 is unknown (things: %2)", type, count); }, problems);
    if (level.playerStart()) return;
    const bool floored = !level.sectors.empty();
    problems.push_back({Kind::NoPlayerStart,
                        level.thingsOfType(doom_thing::kDeathmatchStart).empty(),
                        tr("The level has no start for player 1"),
                        floored ? level.bounds().centre() : Point(),
                        {},
                        floored ? tr("Place one") : ""});
}

void findActionProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems) {
    using Target = ActionType::Target;
    const Level& level = topology.level();
    const bool isHexen = level.origin->hasHexenActions();
    std::set<WallId> linked;
    for (const Link& link : linksOf(level, definitions)) linked.insert(link.sources.begin(), link.sources.end());
    std::map<int, std::vector<Item>> unknown;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special == 0) continue;
        const std::optional<ActionType> type = definitions.action(wall.action.special, isHexen);
        if (!type) unknown[wall.action.special].emplace_back(id);
        if (!type || type->target == Target::None || linked.contains(id)) continue;
        const int tag = aimOf(wall, *level.origin);
        const bool behind = actsBehind(level, definitions, wall);
        const std::string message = [&, id = id]() -> std::string {
            if (behind) return tr("Wall %1 has “%2”, but no sector behind it", id.value, type->name);
            if (tag == 0) return tr("Wall %1 has “%2”, but no tag", id.value, type->name);
            return tr("Wall %1 has “%2”, but nothing has its tag %3", id.value, type->name, tag);
        }();
        problems.push_back({Kind::ActionWithoutTarget,
                            /*isError=*/false,
                            message,
                            placeOf(topology, id),
                            {id},
                            tr("Remove the action")});
    }
    addUnknown(
        topology, Kind::UnknownAction, unknown, tr("Remove the action"),
        [](int special, std::size_t count) { return tr("Action %1 is unknown (walls: %2)", special, count); },
        problems);
    unknown.clear();
    for (const auto& [id, sector] : level.sectors) {
        if (sector.special != 0 && definitions.effect(sector.special, isHexen).empty())
            unknown[sector.special].emplace_back(id);
    }
    addUnknown(
        topology, Kind::UnknownEffect, unknown, tr("Remove the effect"),
        [](int special, std::size_t count) { return tr("Effect %1 is unknown (sectors: %2)", special, count); },
        problems);
}

}  // namespace merlon
