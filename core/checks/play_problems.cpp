#include <unordered_set>

#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/scene/reach.h"

namespace merlon {

void findPlayProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    const Reach reach = reachOf(topology, assets);
    if (!reach.lostExits.empty())
        problems.push_back(
            {Problem::Kind::Unreachable, false,
             tr("There is no way from the start to an exit (walls and triggers: %1)", reach.lostExits.size()),
             placeOf(topology, reach.lostExits[0]), reach.lostExits});
    for (const auto& [object, name] : reach.lostKeys)
        problems.push_back({Problem::Kind::Unreachable,
                            false,
                            tr("There is no way from the start to the %1", name),
                            level.objects[object].at,
                            {object}});

    std::unordered_set<Name> names;
    for (const auto& [id, object] : level.objects) names.insert(object.name);
    names.erase(Name());
    for (const auto& [id, object] : level.objects) {
        const Extras* trigger = object.component("trigger");
        if (trigger && trigger->text("does") == "teleport" && !names.contains(Name(trigger->text("to"))))
            problems.push_back(
                {Problem::Kind::ActionWithoutTarget,
                 false,
                 tr("Teleporter %1 leads to “%2”, but no object has that name", id.value, trigger->text("to")),
                 object.at,
                 {id}});
    }
}

}  // namespace merlon
