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
    /// What a teleporter goes by to find its destination: either may be 0 for any.
    int thingTag = 0;
    int sectorTag = 0;
};

/// Nothing for an action that play leaves out, such as a crusher or a change of light.
[[nodiscard]] std::optional<WallAction> wallActionOf(const Wall& wall, const Origin& origin,
                                                     const Definitions& definitions);

}  // namespace merlon
