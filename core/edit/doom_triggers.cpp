#include "core/edit/doom_triggers.h"

#include "core/base/sorted.h"
#include "core/edit/draw.h"
#include "core/edit/properties.h"
#include "core/edit/reshape.h"
#include "core/level/tags.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// Draws a square, and returns the sectors in it.
std::vector<SectorId> addPad(Topology& topology, Point centre, double reach) {
    const Stroke square =
        Stroke::rectangle(Box::around(rounded(centre, kUnit), toFixed(std::max(8.0, std::round(reach)))));
    Result<Topology> drawn = topology.sectorAt(centre) ? drawWalls(topology, square) : Error();
    if (!drawn) return {};
    std::vector<SectorId> sectors;
    for (const FaceId id : facesWithin(*drawn, square.points)) {
        if (topology.sectorAt(drawn->face(id).innerPoint())) sectors.push_back(drawn->face(id).sector);
    }
    sortUnique(sectors);
    topology = *std::move(drawn);
    return sectors;
}

/// Returns the tag by which a teleporter finds it; 0 when it is in no sector.
int addDestination(Topology& topology, const Object& target) {
    constexpr int kDestination = 14;
    if (addPad(topology, target.at, 8).empty()) return 0;
    const SectorId sector = topology.sectorAt(target.at);
    const int own = topology.level().sectors[sector].tag;
    const int tag = own != 0 ? own : freeTag(usedTags(topology.level()));
    Level level = topology.level();
    level.sectors.edit(sector).tag = tag;
    level.objects.edit(level.objects.add(newThing(level, kDestination, rounded(target.at, kUnit)))).angle =
        std::round(target.angle);
    topology = topology.updated(std::move(level));
    return tag;
}

void rigPad(Topology& topology, const std::vector<SectorId>& pad, const Action& action, bool repeats) {
    const Origin origin = *topology.level().origin;
    for (const WallSide side : sidesOf(topology.level(), pad)) {
        const SectorId beyond = topology.level().sectorOn(side.other());
        if (!beyond || containsSorted(pad, beyond) || topology.level().walls[side.wall].action.special != 0) continue;
        topology = changeWalls(side.facing == Facing::Front ? flipWalls(topology, {side.wall}) : topology, {side.wall},
                               [&](Wall& wall) {
                                   wall.action = action;
                                   if (!origin.hasHexenActions()) return setTag(wall, action.args[0], origin);
                                   wall.extras.setFlag("playercross", true);
                                   wall.extras.setFlag("repeatspecial", repeats);
                               });
    }
}

}  // namespace

Level withDoomTriggers(const Level& level, const Definitions& definitions) {
    std::optional<Topology> topology;
    const bool isHexen = level.origin->hasHexenActions();
    std::map<ObjectId, int> tags;
    for (const auto& [id, object] : level.objects) {
        if (!object.component("trigger")) continue;
        const Properties values = definitions.properties("trigger", *object.component("trigger"));
        if (values.text("does") == "message") continue;
        if (!topology) topology.emplace(level);
        Action action{isHexen ? 243 : 52};
        if (values.text("does") == "teleport") {
            ObjectId target;
            for (const auto& [other, record] : level.objects)
                target = !record.name.empty() && record.name.text() == values.text("to") ? other : target;
            if (target && !tags.contains(target)) tags[target] = addDestination(*topology, level.objects[target]);
            if (tags[target] == 0) continue;
            action = isHexen ? Action{70, {0, tags[target]}} : Action{values.flag("once") ? 39 : 97, {tags[target]}};
        }
        const std::vector<SectorId> pad = addPad(*topology, object.at, values.number("radius"));
        if (pad.empty()) continue;
        rigPad(*topology, pad, action, !values.flag("once"));
        Level rest = topology->level();
        rest.objects.edit(id).setComponent("trigger", std::nullopt);
        if (!object.isThing && rest.objects[id].components->empty() && rest.withDescendants({id}).size() == 1)
            rest.objects.erase(id);
        topology = topology->updated(std::move(rest));
    }
    return topology ? topology->level() : level;
}

}  // namespace merlon
