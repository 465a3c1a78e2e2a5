#include "core/game/action_types.h"

#include <algorithm>

#include "core/base/text.h"

namespace merlon {

Action Counterpart::withTag(int tag) const {
    Action aimed = action;
    for (std::size_t i = 0; i < isTag.size(); ++i) {
        if (isTag.at(i)) aimed.args.at(i) = tag;
    }
    return aimed;
}

Referents ActionType::referents() const {
    Referents named{};
    for (std::size_t i = 0; i < args.size(); ++i) named.at(i) = args[i].referent;
    if (aimsAtSectors()) named[0] = Referent::Sectors;
    if (target == Target::Walls) named[0] = Referent::Walls;
    return named;
}

const GeneralisedKind::Field& GeneralisedKind::triggerField() {
    static const Field field{
        "Trigger", 7, {{0, "W1"}, {1, "WR"}, {2, "S1"}, {3, "SR"}, {4, "G1"}, {5, "GR"}, {6, "D1"}, {7, "DR"}}};
    return field;
}

ActionType GeneralisedKind::typeOf(int special) const {
    ActionType type{.name = "Generalised " + name,
                    .category = "Generalised",
                    .target = ActionType::Target::Sectors,
                    .counterpart = counterpart};
    setTriggerLetters(type, triggerField().options.at(special & triggerField().mask).name);
    const char* separator = ": ";
    for (const Field& field : fields) {
        for (const Option& option : field.options) {
            if ((special & field.mask) != option.bits) continue;
            for (std::size_t i = 0; i < option.args.size(); ++i)
                type.counterpart.action.args.at(i) |= option.args.at(i);
            type.trigger.byMonsters |= option.byMonsters;
            if (option.isWorthNaming) type.name += std::exchange(separator, ", ") + lowerCase(option.name);
        }
    }
    return type;
}

std::string triggerLetters(const ActionType& type) {
    using Cause = Trigger::Cause;
    if (type.trigger.cause == Cause::None) return {};
    char first = type.target == ActionType::Target::Behind ? 'D' : 'S';
    if (type.trigger.cause == Cause::Crossing) first = 'W';
    if (type.trigger.cause == Cause::Shot) first = 'G';
    return {first, type.trigger.repeats ? 'R' : '1'};
}

void setTriggerLetters(ActionType& type, std::string_view letters) {
    using Cause = Trigger::Cause;
    const std::string upper = upperCase(letters);
    type.trigger.cause = Cause::Use;
    if (upper[0] == 'W') type.trigger.cause = Cause::Crossing;
    if (upper[0] == 'G') type.trigger.cause = Cause::Shot;
    if (upper[0] == 'D') type.target = ActionType::Target::Behind;
    type.trigger.repeats = upper[1] == 'R';
}

}  // namespace merlon
