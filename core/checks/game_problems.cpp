#include <set>

#include "core/base/words.h"
#include "core/checks/clearance.h"
#include "core/checks/finders.h"
#include "core/game/links.h"
#include "core/game/motions.h"
#include "core/game/wall_forms.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

using Kind = Problem::Kind;

/// One problem for each number that means nothing, with all that bear it. It has no fix, since it may well mean
/// something to a mod or an engine that Merlon has not been told of.
template <class Describe>
void addUnknown(const Topology& topology, Kind kind, const std::map<int, std::vector<Item>>& bearers,
                const Describe& describe, std::vector<Problem>& problems) {
    for (const auto& [number, items] : bearers) {
        problems.push_back(
            {kind, /*isError=*/false, describe(number, items.size()), placeOf(topology, items[0]), items});
    }
}

/// Among models, which may be all the level that there is, a place in no sector is not outside.
class ModelGround {
public:
    explicit ModelGround(const Level& level) : level_(level) {
        std::vector<BoxTree::Item> tiles;
        for (const auto& [id, object] : level.objects) {
            if (!object.component(component::kModel)) continue;
            isEverywhere_ = level.sectors.empty();
            if (object.component(component::kTile)) tiles.push_back({{object.at, object.at}, id.value});
        }
        tiles_ = BoxTree(tiles);
    }

    [[nodiscard]] bool holds(Point point) const {
        constexpr int kReach = 256;
        const auto isNear = [&](std::uint32_t id) { return distance(level_.objects[ObjectId(id)].at, point) < kReach; };
        return isEverywhere_ || tiles_.anyTouching(Box::around(point, kReach * kUnit), isNear);
    }

private:
    const Level& level_;
    bool isEverywhere_ = false;
    BoxTree tiles_;
};

}  // namespace

void reportThings(const Topology& topology, const Definitions& definitions,
                  const std::map<ObjectId, Clearance::Trouble>& troubles, std::vector<Problem>& problems) {
    using Trouble = Clearance::Trouble;
    const Level& level = topology.level();
    const ObjectId start = level.playerStart();
    std::optional<ModelGround> ground;
    for (const auto& [id, trouble] : troubles) {
        const Object& object = level.objects[id];
        const ThingType& type = definitions.thing(object.thingType());
        // Markers without a sprite work from anywhere, and so may what Merlon does not know.
        if (trouble == Trouble::Outside && type.sprite.empty() && (object.thing || !type.name.empty())) continue;
        if (trouble == Trouble::Outside && !ground) ground.emplace(level);
        if (trouble == Trouble::Outside && ground.value().holds(object.at)) continue;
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
        topology, Kind::UnknownType, unknown,
        [&](int type, std::size_t count) {
            return tr("Thing type %1 is unknown in “%2” (things: %3)", type, definitions.game.title, count);
        },
        problems);
    // A level that has not been begun has nowhere to start.
    if (level.playerStart() || (level.walls.empty() && level.objects.empty())) return;
    const bool floored = !level.sectors.empty();
    problems.push_back({Kind::NoPlayerStart,
                        level.thingsOfType(definitions.thingFor(ThingType::Role::DeathmatchStart)).empty(),
                        tr("The level has no start for player 1"),
                        floored ? level.bounds().centre() : Point(),
                        {},
                        floored ? tr("Place one") : ""});
}

void findActionProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems) {
    using Target = ActionType::Target;
    const Level& level = topology.level();
    const Numbering& numbering = definitions.numbering(*level.origin);
    std::set<WallId> linked;
    for (const Link& link : linksOf(level, definitions)) linked.insert(link.sources.begin(), link.sources.end());
    std::map<int, std::vector<Item>> unknown;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special == 0) continue;
        const ActionTypePtr type = numbering.action(wall.action.special);
        if (!type) unknown[wall.action.special].emplace_back(id);
        if (!type || type->target == Target::None || linked.contains(id)) continue;
        const int tag = wholeAimOf(wall, *level.origin, definitions);
        const bool behind = actsBehind(level, definitions, wall);
        const std::string message = [&, id = id]() -> std::string {
            if (behind) return tr("Wall %1 has “%2”, but no sector behind it", id.value, definitions.labelOf(*type));
            if (tag == 0) return tr("Wall %1 has “%2”, but no tag", id.value, definitions.labelOf(*type));
            return tr("Wall %1 has “%2”, but nothing has its tag %3", id.value, definitions.labelOf(*type), tag);
        }();
        problems.push_back({Kind::ActionWithoutTarget,
                            /*isError=*/false,
                            message,
                            placeOf(topology, id),
                            {id},
                            tr("Remove the action")});
    }
    addUnknown(
        topology, Kind::UnknownAction, unknown,
        [&](int special, std::size_t count) {
            return tr("Action %1 is unknown in “%2” (walls: %3)", special, definitions.game.title, count);
        },
        problems);
    unknown.clear();
    for (const auto& [id, sector] : level.sectors) {
        if (sector.special != 0 && numbering.effect(sector.special).empty()) unknown[sector.special].emplace_back(id);
    }
    addUnknown(
        topology, Kind::UnknownEffect, unknown,
        [&](int special, std::size_t count) {
            return tr("Effect %1 is unknown in “%2” (sectors: %3)", special, definitions.game.title, count);
        },
        problems);
}

void findTeleporterProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    // Pairs of a thing's tag and its sector's that a teleporter may ask for, where 0 is any.
    std::set<std::pair<int, int>> destinations;
    std::set<int> sectorTags;
    for (const auto& [id, sector] : level.sectors) {
        for (const int tag : tagsOf(sector)) sectorTags.insert(tag);
    }
    for (const auto& [id, object] : level.objects) {
        const ThingType& type = definitions.thing(object.thingType());
        // ZDoom makes do with any thing that has the tag.
        const bool isDestination = type.role == ThingType::Role::Destination ||
                                   (object.thing && (object.thing->tag != 0 || type.name.empty()));
        const Sector* sector = isDestination ? level.sectors.find(topology.sectorAt(object.at)) : nullptr;
        if (!sector) continue;
        destinations.emplace(object.thing->tag, 0);
        for (const int tag : tagsOf(*sector)) destinations.insert({{0, tag}, {object.thing->tag, tag}});
    }
    for (const auto& [id, wall] : level.walls) {
        const Action action = wall.action.special == 0 ? Action() : inUdmfForm(wall, *level.origin, definitions).action;
        const std::optional<Motion> motion = motionOf(action, definitions.hexen);
        if (!motion || motion->action.kind != sim::Action::kTeleport) continue;
        const std::pair aim(argumentNaming(Referent::Things, action, definitions.hexen),
                            argumentNaming(Referent::Sectors, action, definitions.hexen));
        // One of Doom's without any sector has been reported already.
        const bool isReported = !level.origin->hasHexenActions() && !sectorTags.contains(aim.second);
        if (isReported || (aim != std::pair(0, 0) && destinations.contains(aim))) continue;
        const std::string message =
            aim.first != 0 || aim.second == 0
                ? tr("Wall %1 teleports, but no destination has the tag %2", id.value, aim.first)
                : tr("Wall %1 teleports, but the sectors with tag %2 have no destination", id.value, aim.second);
        problems.push_back({Kind::ActionWithoutTarget, /*isError=*/false, message, placeOf(topology, id), {id}});
    }
}

}  // namespace merlon
