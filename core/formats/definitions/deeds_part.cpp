#include <nlohmann/json.hpp>

#include "core/formats/definitions/parts.h"

namespace merlon {
namespace {

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> wordList(Words... words) {
    return {words...};
}

// Each list is in the order of the sim's own.
constexpr auto kDeedKinds =
    wordList("say", "take", "exit", "teleport", "teleport-to-wall", "move", "stairs", "donut", "change", "stop",
             "light", "hurt", "scroll", "scroll-walls", "wind", "current", "friction", "point-force");
constexpr auto kDeedGoals =
    wordList("here", "own-floor", "lowest-floor", "highest-floor", "floor-above", "floor-below", "lowest-ceiling",
             "highest-ceiling", "own-ceiling", "ceiling-above", "ceiling-below", "by-texture", "zero", "front-floor",
             "midway", "darkest", "brightest");
constexpr auto kDeedCycles = wordList("once", "returns", "repeats", "shuttles", "toggles");
constexpr auto kDeedGlows = wordList("steady", "fades", "pulses", "flickers", "strobes", "burns");
constexpr auto kDeedTraits =
    wordList("both-parts", "changes-first", "slows", "halts", "unless-level", "any-texture", "by-effects", "in-step",
             "alternates", "or-else", "seamless", "reversed", "along-wall", "by-offsets");
constexpr auto kEffectTraits = wordList("secret", "ends-level", "takes-friction", "takes-forces", "kills-monsters",
                                        "odd-step", "even-step", "icy", "windy");

std::size_t argumentNumberFrom(const JsonField& field) {
    if (field.whole() < 0 || field.whole() >= std::ssize(ActionArguments())) field.refuse("from 0 to 4");
    return field.whole();
}

/// A number, or [argument, times, plus, mask] with all but the first left out at will.
void readAmount(const JsonField& field, double sim::Action::*number, Deed& deed) {
    constexpr double kLargest = 1e6;
    if (!field.isList()) {
        deed.action.*number += field.number(kLargest);
        return;
    }
    const std::vector<JsonField> parts = field.list(1, 4);
    deed.amounts.push_back({number, argumentNumberFrom(parts[0]), parts.size() > 1 ? parts[1].number(kLargest) : 1,
                            parts.size() > 3 ? parts[3].whole() : -1});
    if (parts.size() > 2) deed.action.*number += parts[2].number(kLargest);
}

Deed deedFrom(JsonFields in) {
    using sim::Action;
    static constexpr std::array<std::pair<std::string_view, double Action::*>, 13> kAmounts{
        {{"by", &Action::by},
         {"by-arg", &Action::by},
         {"speed", &Action::speed},
         {"back-speed", &Action::backSpeed},
         {"wait", &Action::wait},
         {"delay", &Action::delay},
         {"damage", &Action::damage},
         {"change", &Action::change},
         {"lower", &Action::lower},
         {"east", &Action::east},
         {"north", &Action::north},
         {"manner", &Action::manner},
         {"carries", &Action::carries}}};
    Deed deed{{.kind = Action::kMove}};
    Action& action = deed.action;
    if (const auto player = in.find("player"))
        action.kind = player->choice(wordList("teleports", "exits")) == 0 ? Action::kTeleport : Action::kExit;
    if (const auto builds = in.find("builds"); builds && builds->choice(wordList("stairs")) == 0)
        action.kind = Action::kStairs;
    if (const auto kind = in.find("is")) action.kind = static_cast<Action::Kind>(kind->choice(kDeedKinds));
    if (action.kind == Action::kMove || in.find("moves"))
        action.part = static_cast<sim::Part>(in["moves"].choice(wordList("floor", "ceiling")));
    if (const auto way = in.find("way")) action.way = way->choice(wordList("down", "up")) == 0 ? -1 : 1;
    if (const auto goal = in.find("to")) action.goal = static_cast<Action::Goal>(goal->choice(kDeedGoals));
    if (const auto returns = in.find("returns"); returns && returns->flag()) action.cycle = Action::kReturns;
    if (const auto cycle = in.find("cycle")) action.cycle = static_cast<Action::Cycle>(cycle->choice(kDeedCycles));
    if (const auto glow = in.find("glow")) action.glow = static_cast<Action::Glow>(glow->choice(kDeedGlows));
    if (const auto traits = in.find("traits")) action.traits = static_cast<std::int32_t>(traits->bits(kDeedTraits));
    if (in.find("lower")) action.lower = 0;
    for (const auto& [key, number] : kAmounts) {
        if (const auto amount = in.find(key)) readAmount(*amount, number, deed);
    }
    if (const auto choice = in.find("change-choice")) deed.changeChoice = argumentNumberFrom(*choice);
    if (const auto also = in.find("also")) deed.also = deedsFrom(*also);
    in.read("and-more", deed.isPartial);
    for (const JsonField& test : entriesOf(in, "when")) deed.when.push_back(bitTestFrom(test));
    for (const JsonField& test : entriesOf(in, "ignores")) deed.ignores.push_back(bitTestFrom(test));
    in.finish();
    return deed;
}

}  // namespace

BitTest bitTestFrom(const JsonField& field) {
    const std::vector<JsonField> parts = field.list(2, 3);
    return {argumentNumberFrom(parts[0]), parts[1].whole(), parts.size() > 2 ? parts[2].whole() : 0};
}

std::vector<Deed> deedsFrom(const JsonField& field) {
    std::vector<Deed> deeds;
    for (const JsonField& deed : field.isList() ? field.list() : std::vector{field})
        deeds.push_back(deedFrom(JsonFields(deed)));
    return deeds;
}

void readEffect(const JsonField& field, EffectType& effect) {
    if (!field.json().is_object()) {
        effect.counterpart = field.whole();
        return;
    }
    JsonFields in(field);
    if (const auto traits = in.find("traits"))
        effect.does.traits = static_cast<std::int32_t>(traits->bits(kEffectTraits));
    in.read("damage", effect.does.damage);
    in.read("every", effect.does.every);
    if (effect.does.every < 1) in["every"].refuse("at least 1");
    in.read("east", effect.does.push.x);
    in.read("north", effect.does.push.y);
    if (const auto starts = in.find("starts")) effect.starts = deedFrom(JsonFields(*starts)).action;
    in.finish();
}

}  // namespace merlon
