#include <unordered_set>

#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/play/story.h"
#include "core/scene/reach.h"

namespace merlon {

Status checkScript(std::string_view source) {
    const Result<script::Program> program = script::compile(source, play::storyWords());
    if (!program) return program.error();
    if (std::any_of(play::kOccasions.begin(), play::kOccasions.end(),
                    [&](std::string_view name) { return program->entries.contains(name); }))
        return {};
    return script::errorAt({}, tr("nothing runs it: it needs a SUB called enter, leave, use, look or talk"));
}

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
        if (const Extras* script = object.component("script"); script && !script->text("source").empty()) {
            if (const Status sound = checkScript(script->text("source")); !sound)
                problems.push_back(
                    {Problem::Kind::ScriptError,
                     true,
                     tr("The script of %1: %2", object.name.empty() ? tr("object %1", id.value) : object.name.text(),
                        sound.error().message),
                     object.at,
                     {id}});
        }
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
