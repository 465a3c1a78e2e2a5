#include <algorithm>

#include "core/base/words.h"
#include "core/edit/build/wiring.h"
#include "core/game/doom_matching.h"
#include "core/game/wall_forms.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

using Cause = Trigger::Cause;

struct Outcome {
    /// Its name among the actions that a game `makes`.
    std::string does;
    std::string text;
    /// Whether it is usually meant to happen each time.
    bool repeats;
};

/// What suits the target best comes first.
std::vector<Outcome> outcomesFor(const Level& level, const Wire& wire) {
    std::vector<Outcome> outcomes{{"open", tr("Open it like a door, for good"), false},
                                  {"open-and-close", tr("Open it, and close it after a while"), true},
                                  {"close", tr("Close it like a door"), false},
                                  {"lift", tr("Lower it as a lift, which comes back"), true},
                                  {"lower-floor", tr("Lower its floor to the lowest beside it"), false},
                                  {"raise-floor", tr("Raise its floor to the next one up"), false},
                                  {"stairs", tr("Raise a stair from it"), false},
                                  {"lights-on", tr("Turn its light on"), false},
                                  {"lights-off", tr("Turn its light off"), false},
                                  {"teleport", tr("Teleport there"), true}};
    constexpr double kStep = 24;
    bool isRaised = false;
    Box box;
    for (const WallSide side : sidesOf(level, wire.sectors)) {
        const Sector& own = level.sectors[level.sectorOn(side)];
        const Sector* beside = level.sectors.find(level.sectorOn(side.other()));
        if (level.sectorOn(side) == wire.sectors[0]) box.add(level.segment(side).box());
        isRaised |= beside && own.floor.height > beside->floor.height + kStep;
    }
    // Shutting a whole room is seldom what is meant.
    constexpr Fixed kDeepestGate = 64 * kUnit;
    const bool isRoom = !box.empty() && std::min(box.max.x - box.min.x, box.max.y - box.min.y) > kDeepestGate &&
                        level.sectors[wire.sectors[0]].ceiling.height > level.sectors[wire.sectors[0]].floor.height;
    std::stable_partition(outcomes.begin(), outcomes.end(), [&](const Outcome& outcome) {
        return !isRoom || !(outcome.does.starts_with("open") || outcome.does == "close");
    });
    const Object* source = level.objects.find(wire.source.object());
    const Extras* trigger = source ? source->component(component::kTrigger) : nullptr;
    const bool teleports = wire.destination || (trigger && trigger->text(property::kDoes) == "teleport");
    std::stable_partition(outcomes.begin(), outcomes.end(), [&](const Outcome& outcome) {
        if (teleports) return outcome.does == "teleport";
        return isRaised && (outcome.does == "lift" || outcome.does == "lower-floor");
    });
    return outcomes;
}

/// The likeliest first.
std::vector<Cause> causesFor(const Level& level, WallId id) {
    const Wall& wall = level.walls[id];
    if (!wall.isOpening() || wall.closed) return {Cause::Use, Cause::Shot};
    const Sector& front = level.sectors[level.sectorOn({id, Facing::Front})];
    const Sector& back = level.sectors[level.sectorOn({id, Facing::Back})];
    const double room =
        std::min(front.ceiling.height, back.ceiling.height) - std::max(front.floor.height, back.floor.height);
    const bool canBeCrossed =
        !wall.has(kBlocking) && room >= 56 && std::abs(front.floor.height - back.floor.height) <= 24;
    return canBeCrossed ? std::vector{Cause::Crossing, Cause::Use, Cause::Shot}
                        : std::vector{Cause::Use, Cause::Crossing, Cause::Shot};
}

std::string inWords(const Trigger& trigger) {
    if (trigger.cause == Cause::None) return tr("when it dies or is taken");
    if (trigger.cause == Cause::Use) return trigger.repeats ? tr("switch, each time") : tr("switch, once");
    if (trigger.cause == Cause::Shot) return trigger.repeats ? tr("when shot, each time") : tr("when shot, once");
    return trigger.repeats ? tr("walked over, each time") : tr("walked over, once");
}

/// None when the game has no action that does it at just those times.
Action doomActionFor(Action action, const Trigger& trigger, DoomMatcher& matcher, const Definitions& definitions) {
    // Doom's teleporters go by the sector's tag, which is their second argument.
    action.args.at(action.special == definitions.hexen.made("teleport").special ? 1 : 0) = 1;
    Wall wall{.action = action};
    setTrigger(wall, trigger, /*hasOneCause=*/false);
    const std::optional<DoomMatcher::Match> match = matcher.match(wall);
    return {match && match->isExact ? match->special : 0};
}

/// A trigger teleports by itself, and moves doors through a script.
std::vector<Wiring> triggerWirings(const Object& source, const std::vector<Outcome>& outcomes) {
    std::vector<Wiring> wirings;
    for (const Outcome& outcome : outcomes) {
        const bool isScripted =
            (outcome.does == "open" || outcome.does == "close") && !source.component(component::kScript);
        if (outcome.does == "teleport" || isScripted)
            wirings.push_back(
                {outcome.does, {Cause::Crossing, /*repeats=*/true}, {}, outcome.text, tr("when entered")});
    }
    return wirings;
}

}  // namespace

bool canBeWired(const Level& level, const Item& source, const GameFacts& facts) {
    const Object* object = level.objects.find(source.object());
    if (!object) return bool(source.wall());
    return object->component(component::kTrigger) || object->component(component::kMotion) ||
           (object->thing && level.origin->hasHexenActions() && !facts.definitions.game.isMerlons());
}

std::vector<Wiring> wiringsFor(const Topology& topology, const Wire& wire, const GameFacts& facts) {
    const Level& level = topology.level();
    if (!canBeWired(level, wire.source, facts)) return {};
    const Object* object = level.objects.find(wire.source.object());
    if (wire.destination && level.objects[wire.destination].component(component::kMotion)) {
        const Trigger trigger{object ? Cause::Crossing : causesFor(level, wire.source.wall())[0], /*repeats=*/true};
        return {{"move", trigger, {}, tr("Set it moving"), object ? "" : inWords(trigger)}};
    }
    if (object && object->component(component::kMotion))
        return {{"open", {}, {}, tr("Open it like a door"), tr("as this moves")}};
    const std::vector<Outcome> outcomes = outcomesFor(level, wire);
    if (object && object->component(component::kTrigger)) return triggerWirings(*object, outcomes);

    std::optional<DoomMatcher> matcher;
    if (!level.origin->hasHexenActions()) matcher.emplace(facts.definitions);
    const std::vector<Cause> causes = object ? std::vector{Cause::None} : causesFor(level, wire.source.wall());
    std::vector<Wiring> usual;
    std::vector<Wiring> others;
    for (const Outcome& outcome : outcomes) {
        const Action action = facts.definitions.hexen.made(outcome.does);
        if (action.special == 0 || wire.sectors.empty()) continue;
        const std::size_t firstOther = others.size();
        for (const Cause cause : causes) {
            for (const bool repeats : object ? std::vector{false} : std::vector{outcome.repeats, !outcome.repeats}) {
                const Trigger trigger{cause, repeats};
                const Action own = matcher ? doomActionFor(action, trigger, *matcher, facts.definitions) : action;
                if (own.special != 0) others.push_back({outcome.does, trigger, own, outcome.text, inWords(trigger)});
            }
        }
        if (firstOther == others.size() || others[firstOther].trigger.cause != causes[0]) continue;
        usual.push_back(others[firstOther]);
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(firstOther));
    }
    usual.insert(usual.end(), others.begin(), others.end());
    return usual;
}

}  // namespace merlon
