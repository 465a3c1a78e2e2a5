#pragma once

#include <optional>

#include "core/game/numbering.h"

namespace merlon {

/// A `Deed` with an action's arguments filled in.
struct Motion {
    sim::Action action;
    /// What is done with it.
    std::optional<sim::Action> also;
    int lock = 0;
    /// Whether no argument is left that two actions with this motion could differ in.
    bool isWhole = false;
};

/// What an action in Hexen's numbering does; nothing for one that play cannot perform, such as a script.
[[nodiscard]] std::optional<Motion> motionOf(const Action& action, const Numbering& hexen);

}  // namespace merlon
