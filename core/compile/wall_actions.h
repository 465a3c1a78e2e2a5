#pragma once

#include <optional>

#include "core/game/definitions.h"
#include "core/level/level.h"
#include "core/sim/world.h"

namespace merlon {

/// What a wall does in play, without its sectors or destination.
struct WallAction {
    sim::Action action;
    /// Empty for none.
    std::string key;
};

/// Nothing for an action that play leaves out, such as a crusher or a change of light.
[[nodiscard]] std::optional<WallAction> wallActionOf(const Wall& wall, const Origin& origin,
                                                     const Definitions& definitions);

/// The item that a Doom key is; empty for any other thing. A skull counts as the card of its colour.
[[nodiscard]] std::string keyOfThing(int type);

}  // namespace merlon
