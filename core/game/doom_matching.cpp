#include "core/game/doom_matching.h"

#include <algorithm>
#include <cmath>

namespace merlon {
namespace {

using Target = ActionType::Target;

/// What any difference costs at least, so that nothing inexact wins over an equal.
constexpr double kInexact = 0.1;

}  // namespace

DoomMatcher::DoomMatcher(const Definitions& definitions) : definitions_(definitions) {
    const auto add = [&](int special, const ActionTypePtr& type) {
        if (type->counterpart.action.special != 0)
            candidates_.push_back({special, type, motionOf(type->counterpart.action, definitions.hexen)});
    };
    for (const auto& [special, type] : definitions.doom.actions) add(special, type);
    for (const GeneralisedKind& kind : definitions.doom.generalised) {
        for (int special = kind.first; special <= kind.last; ++special) add(special, definitions.doom.action(special));
    }
}

std::optional<DoomMatcher::Match> DoomMatcher::match(const Wall& wall) {
    // Walls that differ only in the tag that they aim at get the same answer, so that is asked for once.
    constexpr int kAnyTag = 1'000'003;
    const ActionTypePtr type = definitions_.hexen.action(wall.action.special);
    if (!type) return std::nullopt;
    const Referents referents = type->referents();
    Wall pattern = wall;
    int tag = 0;
    for (std::size_t i = 0; i < referents.size(); ++i) {
        int& value = pattern.action.args.at(i);
        // Doom's one tag names the wall as well.
        if (referents.at(i) == Referent::OwnWall && !type->args[i].staysInUdmf) value = 0;
        if (referents.at(i) == Referent::Nothing || value == 0 || (tag != 0 && value != tag)) continue;
        tag = std::exchange(value, kAnyTag);
    }
    const auto [known, isNew] = known_.try_emplace({wall.action.special, pattern.action.args, triggerOf(wall)});
    if (isNew) known->second = search(pattern);
    std::optional<Match> found = known->second;
    if (found && found->tag == kAnyTag) found->tag = tag;
    return found;
}

std::optional<DoomMatcher::Match> DoomMatcher::search(const Wall& wall) const {
    const ActionTypePtr type = definitions_.hexen.action(wall.action.special);
    Wanted wanted{wall.action, triggerOf(wall), motionOf(wall.action, definitions_.hexen)};
    wanted.actsBehind = type->target == Target::SectorsOrBehind && wall.action.args[0] == 0;
    if (type->behindWhen && type->behindWhen->passes(wall.action.args)) {
        wanted.actsBehind = true;
        wanted.action.args.at(type->behindWhen->argument) &= ~type->behindWhen->mask;
    }
    std::optional<Offer> best;
    for (const Candidate& candidate : candidates_) {
        const std::optional<Offer> offer = offerOf(candidate, wanted);
        // Of equals the lowest number wins, which the most engines know.
        if (offer && (!best || offer->cost < best->cost)) best = offer;
    }
    return best ? std::optional(best->match) : std::nullopt;
}

std::optional<DoomMatcher::Offer> DoomMatcher::offerOf(const Candidate& candidate, const Wanted& wanted) const {
    const ActionType& type = *candidate.type;
    const bool isStatic = type.trigger.cause == Trigger::Cause::None;
    if (!isStatic && (type.trigger.cause != wanted.trigger.cause || type.trigger.byPlayer != wanted.trigger.byPlayer))
        return std::nullopt;
    if (type.target == Target::Behind && !wanted.actsBehind) return std::nullopt;

    Match match{.special = candidate.special, .lacksTag = wanted.actsBehind && type.target != Target::Behind};
    const Counterpart& counterpart = type.counterpart;
    std::optional<double> distance;
    if (counterpart.action.special == wanted.action.special) {
        for (std::size_t i = 0; i < counterpart.isTag.size(); ++i) {
            if (counterpart.isTag.at(i) && match.tag == 0) match.tag = wanted.action.args.at(i);
        }
        distance = distanceByArguments(counterpart.withTag(match.tag), wanted.action);
    }
    // What does the same under another name is as good, but comes second.
    double preference = 0;
    if (distance != 0.0 && candidate.motion && wanted.motion) {
        const std::optional<double> byMotion = distanceByMotion(*candidate.motion, *wanted.motion);
        if (byMotion && (!distance || *byMotion < *distance)) {
            distance = byMotion;
            preference = 0.01;
            match.tag = argumentNaming(Referent::Sectors, wanted.action, definitions_.hexen);
        }
    }
    if (!distance) return std::nullopt;

    const bool isExit = wanted.motion && wanted.motion->action.kind == sim::Action::kExit;
    if (!isStatic && !isExit && type.trigger.repeats != wanted.trigger.repeats) *distance += 4;
    match.isExact = *distance == 0;
    match.differsForMonsters = !isStatic && type.trigger.byMonsters != wanted.trigger.byMonsters;
    return Offer{match, *distance + preference + 0.002 * match.differsForMonsters + 0.02 * match.lacksTag};
}

std::optional<double> DoomMatcher::distanceByArguments(const Action& offered, const Action& wanted) const {
    using Kind = ArgumentType::Kind;
    const ActionTypePtr type = definitions_.hexen.action(wanted.special);
    double distance = 0;
    for (std::size_t i = 0; i < type->args.size(); ++i) {
        const ArgumentType& argument = type->args[i];
        const double one = offered.args.at(i);
        const double other = wanted.args.at(i);
        if (one == other || (argument.referent == Referent::OwnWall && !argument.staysInUdmf)) continue;
        const bool isMeasure = argument.kind == Kind::Speed || argument.isTime() || argument.fallback != 0;
        if (!isMeasure || one <= 0 || other <= 0) return std::nullopt;
        distance += kInexact + std::abs(std::log2(one / other));
    }
    return distance;
}

std::optional<double> DoomMatcher::distanceByMotion(const Motion& offered, const Motion& wanted) const {
    constexpr double kFarthestGoal = 8;
    // Boom counts its waits in eighths of a second, and so cannot come nearer to Doom's.
    constexpr double kUnnoticedTics = 3;
    const auto essenceOf = [&](const Motion& motion) {
        const sim::Action& own = motion.action;
        return std::tuple(own.kind, own.part, own.way, own.goal, own.cycle, own.delay > 0,
                          own.has(sim::Action::kBothParts), motion.lock != 0, definitions_.game.itemFor(motion.lock));
    };
    const sim::Action& one = offered.action;
    const sim::Action& other = wanted.action;
    const bool isAboutPlayer = other.kind == sim::Action::kTeleport || other.kind == sim::Action::kExit;
    const bool isComparable = isAboutPlayer || other.kind == sim::Action::kMove || other.kind == sim::Action::kStairs;
    if (!isComparable || essenceOf(offered) != essenceOf(wanted) || std::abs(one.by - other.by) > kFarthestGoal)
        return std::nullopt;
    double distance = std::abs(one.by - other.by) / kFarthestGoal;
    if (one.speed != other.speed) distance += kInexact + std::abs(std::log2(one.speed / other.speed));
    if (one.backSpeed / one.speed != other.backSpeed / other.speed && !isAboutPlayer) distance += kInexact;
    if (std::abs(one.wait - other.wait) > kUnnoticedTics)
        distance += kInexact + std::abs(std::log2((one.wait + 1) / (other.wait + 1)));
    if (one.has(sim::Action::kSeamless) != other.has(sim::Action::kSeamless)) distance += 1;
    if (offered.lock != wanted.lock) distance += 0.5;
    // Two exits or teleporters with the same motion can still lead to different places.
    return distance + (offered.isWhole ? 0 : 2) + (wanted.isWhole && !isAboutPlayer ? 0 : 1);
}

}  // namespace merlon
