#pragma once

#include "core/compile/sim_world.h"

namespace merlon {

/// Where the player can get to from the start, with every door, lift and key on the way used. It errs on the side of
/// yes: it takes no account of timing, of models in the way or of steep ground, and an action that play leaves out may
/// move its sectors anywhere.
struct Reach {
    struct Obstacle {
        enum class Kind : std::uint8_t { Blocking, TooHigh, TooLow, TooNarrow };
        Kind kind;
        /// The side from which it is in the way.
        WallSide side;
    };
    /// In id order. Without a start in a sector there are none.
    std::vector<FaceId> faces;
    /// Of the whole level.
    std::vector<Obstacle> obstacles;
    /// Exits, and items that something needs, to which there is no way.
    std::vector<Item> lostExits;
    std::vector<std::pair<ObjectId, std::string>> lostKeys;
};

[[nodiscard]] Reach reachOf(const Topology& topology, const Assets& assets);

}  // namespace merlon
