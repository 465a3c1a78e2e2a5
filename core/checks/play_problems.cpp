#include <unordered_set>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/compile/own_cast.h"
#include "core/compile/reach.h"
#include "core/compile/wall_actions.h"
#include "core/scene/mentions.h"
#include "core/script/tokens.h"
#include "core/sim/story.h"

namespace merlon {

namespace {

/// The names after the words that work on objects, where they are plain text.
std::vector<std::string> placesNamedIn(std::string_view source) {
    const Result<std::vector<script::Token>> tokens = script::tokensOf(source);
    std::vector<std::string> names;
    for (std::size_t i = 0; tokens && i + 2 < tokens->size(); ++i) {
        const script::Token& verb = (*tokens)[i];
        if (std::ranges::any_of(std::array{"open", "close", "teleport", "move", "turn", "show", "hide", "animate"},
                                [&](const char* word) { return verb.is(word); }) &&
            (*tokens)[i + 1].kind == script::Token::kText && !(*tokens)[i + 2].is("+"))
            names.push_back((*tokens)[i + 1].text);
    }
    return names;
}

std::string whatIsMissing(const Reach& reach) {
    std::vector<std::string> walls;
    for (const WallId wall : reach.lostSwitches) walls.push_back(std::to_string(wall.value));
    const std::string keys = reach.lackedKeys.empty() ? "" : tr(". The player lacks the %1", listed(reach.lackedKeys));
    return keys + (walls.empty() ? "" : tr(". The switch of wall %1 is out of reach", listed(walls)));
}

void findUnplayableObjects(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    bool asksForAny = false;
    for (const auto& [id, object] : level.objects)
        asksForAny |=
            isOfOwnCast(object) || object.component(component::kMotion) || object.component(component::kTrigger);
    for (const auto& [id, wall] : level.walls) asksForAny |= wall.extras.find(property::kOpens) != nullptr;
    std::set<std::string> said;
    for (const auto& [item, fault] : asksForAny ? playFaultsOf(topology, assets) : PlayFaults()) {
        std::string name = item.object() ? level.objects[item.object()].name.text() : tr("Wall %1", item.wall().value);
        if (name.empty()) name = tr("Object %1", item.object().value);
        if (said.insert(name + fault).second)
            problems.push_back({Problem::Kind::UnplayableObject,
                                /*isError=*/false,
                                name + ": " + fault,
                                placeOf(topology, item),
                                {item}});
    }
}

/// They may open any way, and Merlon does not run them.
bool hasAcsScripts(const Level& level) {
    // A header, and the counts of no scripts and no strings.
    constexpr std::size_t kEmptyBehavior = 16;
    return std::any_of(level.origin->lumps.begin(), level.origin->lumps.end(),
                       [](const Lump& lump) { return lump.name == "BEHAVIOR" && lump.bytes.size() > kEmptyBehavior; });
}

}  // namespace

Status checkScript(std::string_view source) {
    const Result<script::Program> program = script::compile(source, sim::storyWords());
    if (!program) return program.error();
    Mentions mentions;
    mentions.add(source);
    if (program->entries.empty() || mentions.words.contains("after") || mentions.words.contains("every") ||
        std::any_of(sim::kOccasions.begin(), sim::kOccasions.end(),
                    [&](std::string_view name) { return program->entries.contains(name); }))
        return {};
    return script::errorAt({}, tr("nothing runs it: it needs a SUB called enter, leave, use, look, talk or die"));
}

std::vector<Problem> findUnplayedActions(const Topology& topology, const Definitions& definitions) {
    const Level& level = topology.level();
    std::map<int, std::vector<Item>> bySpecial;
    for (const WallId id : unplayedWallsOf(level, definitions))
        bySpecial[level.walls[id].action.special].emplace_back(id);
    std::vector<Problem> problems;
    for (const auto& [special, walls] : bySpecial)
        problems.push_back({Problem::Kind::UnplayedAction, /*isError=*/false,
                            tr("Action %1, “%2”, does nothing in a walk or a published game (walls: %3)", special,
                               definitions.numbering(*level.origin).action(special)->name, walls.size()),
                            placeOf(topology, walls[0]), walls});
    return problems;
}

void addReachProblems(const Topology& topology, const Reach& reach, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    if (!reach.lostExits.empty())
        problems.push_back(
            {Problem::Kind::Unreachable, /*isError=*/false,
             tr("There is no way from the start to an exit (walls and triggers: %1)", reach.lostExits.size()) +
                 whatIsMissing(reach),
             placeOf(topology, reach.lostExits[0]), reach.lostExits});
    for (const auto& [object, name] : reach.lostKeys)
        problems.push_back({Problem::Kind::Unreachable,
                            /*isError=*/false,
                            tr("There is no way from the start to the %1", name),
                            level.objects[object].at,
                            {object}});
}

Reach reachInChecks(const Topology& topology, const Assets& assets, const Arrivals& arrivals) {
    return hasAcsScripts(topology.level()) && !assets.definitions.game.isMerlons()
               ? Reach()
               : reachOf(topology, assets, arrivals);
}

void findPlayProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    if (assets.definitions.game.isMerlons())
        std::ranges::move(findUnplayedActions(topology, assets.definitions), std::back_inserter(problems));
    findUnplayableObjects(topology, assets, problems);
    Reach reach = reachInChecks(topology, assets, {});
    // In a project, a key that is nowhere in this level may be brought from another. Publishing follows the whole game.
    if (!level.settings->project.empty() && assets.definitions.game.isMerlons()) {
        Arrivals arrivals;
        for (std::size_t known = 0;; known = arrivals.items.size()) {
            for (const std::string& key : reach.lackedKeys) {
                if (std::ranges::count(reach.lostKeys, key, [](const auto& lost) { return lost.second; }) == 0)
                    arrivals.items.insert(key);
            }
            if (arrivals.items.size() == known) break;
            reach = reachInChecks(topology, assets, arrivals);
        }
    }
    addReachProblems(topology, reach, problems);

    std::unordered_set<Name> names;
    for (const auto& [id, object] : level.objects) names.insert(object.name);
    names.erase(Name());
    for (const auto& [id, object] : level.objects) {
        if (const Extras* script = object.component(component::kScript);
            script && !script->text(property::kSource).empty()) {
            if (const Status sound = checkScript(script->text(property::kSource)); !sound)
                problems.push_back(
                    {Problem::Kind::ScriptError,
                     /*isError=*/true,
                     tr("The script of %1: %2", object.name.empty() ? tr("object %1", id.value) : object.name.text(),
                        sound.error().message),
                     object.at,
                     {id}});
            for (const std::string& place : placesNamedIn(script->text(property::kSource))) {
                if (std::none_of(names.begin(), names.end(),
                                 [&](Name name) { return lowerCase(name.text()) == lowerCase(place); }))
                    problems.push_back({Problem::Kind::ScriptError,
                                        /*isError=*/false,
                                        tr("A script names “%1”, but no object has that name", place),
                                        object.at,
                                        {id}});
            }
        }
        const Extras* trigger = object.component(component::kTrigger);
        if (trigger && trigger->text(property::kDoes) == "teleport" &&
            !names.contains(Name(trigger->text(property::kTo))))
            problems.push_back(
                {Problem::Kind::ActionWithoutTarget,
                 /*isError=*/false,
                 tr("Teleporter %1 leads to “%2”, but no object has that name", id.value, trigger->text(property::kTo)),
                 object.at,
                 {id}});
    }
}

}  // namespace merlon
