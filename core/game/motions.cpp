#include "core/game/motions.h"

#include <algorithm>
#include <cmath>

namespace merlon {
namespace {

const Deed* deedAmong(const std::vector<Deed>& deeds, const ActionArguments& args) {
    const auto found = std::ranges::find_if(deeds, [&](const Deed& deed) {
        return std::ranges::all_of(deed.when, [&](const BitTest& test) { return test.passes(args); });
    });
    return found == deeds.end() ? nullptr : &*found;
}

/// Takes the speeds and the wait that the deed leaves open from the arguments of those kinds.
void takeSpeedsAndWait(sim::Action& action, const Deed& deed, const ActionType& type, ActionArguments& unread) {
    using Kind = ArgumentType::Kind;
    const auto isOpen = [&](double sim::Action::*field) {
        return deed.action.*field == 0 && std::ranges::count(deed.amounts, field, &Deed::Amount::field) == 0;
    };
    int speeds = 0;
    bool wantsWait = action.kind == sim::Action::kMove && isOpen(&sim::Action::wait);
    for (std::size_t i = 0; i < type.args.size(); ++i) {
        const ArgumentType& argument = type.args[i];
        if (argument.kind == Kind::Speed && isOpen(&sim::Action::speed)) {
            (speeds++ == 0 ? action.speed : action.backSpeed) = std::exchange(unread.at(i), 0) / 8.0;
        } else if (argument.isTime() && std::exchange(wantsWait, false)) {
            const double time = std::exchange(unread.at(i), 0);
            if (action.cycle != sim::Action::kOnce)
                action.wait = argument.kind == Kind::Octics ? std::floor(time * sim::kTicsASecond / 8) : time;
        }
    }
}

/// Clears what it has read from `unread`.
sim::Action filledIn(const Deed& deed, const ActionType& type, const ActionArguments& args, ActionArguments& unread) {
    constexpr double kSlowest = 0.125;
    static constexpr std::array kChangesByChoice{0, 1, 5, 3, 7, 2, 6};
    sim::Action action = deed.action;
    takeSpeedsAndWait(action, deed, type, unread);
    for (const auto& [field, argument, times, mask] : deed.amounts) {
        action.*field += times * (args.at(argument) & mask);
        unread.at(argument) &= ~mask;
    }
    if (deed.changeChoice && static_cast<std::size_t>(args.at(*deed.changeChoice)) < kChangesByChoice.size())
        action.change = kChangesByChoice.at(std::exchange(unread.at(*deed.changeChoice), 0));
    for (const BitTest& test : deed.when) unread.at(test.argument) &= ~test.mask;
    for (const BitTest& test : deed.ignores) unread.at(test.argument) &= ~test.mask;
    if (!action.movesSectors()) return action;

    action.speed = std::max(action.speed, kSlowest);
    action.backSpeed = action.backSpeed > 0 ? action.backSpeed : action.speed;
    // Only slow crushers slow down further.
    if (action.speed > 1) action.traits &= ~sim::Action::kSlows;
    if (action.cycle == sim::Action::kReturns && action.wait == 0 && action.goal != sim::Action::kOwnFloor)
        action.cycle = sim::Action::kOnce;
    return action;
}

}  // namespace

std::optional<Motion> motionOf(const Action& action, const Numbering& hexen) {
    const ActionTypePtr type = hexen.action(action.special);
    const Deed* deed = type ? deedAmong(type->deeds, action.args) : nullptr;
    if (!deed) return std::nullopt;
    ActionArguments unread = action.args;
    unread[0] = 0;
    if (type->behindWhen) unread.at(type->behindWhen->argument) &= ~type->behindWhen->mask;
    Motion motion{filledIn(*deed, *type, action.args, unread)};
    if (const Deed* also = deedAmong(deed->also, action.args))
        motion.also = filledIn(*also, *type, action.args, unread);
    for (std::size_t i = 0; i < type->args.size(); ++i) {
        if (type->args[i].kind == ArgumentType::Kind::Lock) motion.lock = std::exchange(unread.at(i), 0);
    }
    motion.isWhole = !deed->isPartial && !motion.also && motion.action.damage == 0 && motion.action.change == 0 &&
                     std::ranges::none_of(unread, std::identity());
    return motion;
}

}  // namespace merlon
