#pragma once

#include <set>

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
        /// The top of the slab on which it is; nothing for the floor.
        std::optional<Item> storey;
    };
    /// In id order. Without a start in a sector there are none.
    std::vector<FaceId> faces;
    /// Each of those with what is stood on there: the top of a slab, or with nothing the floor.
    std::vector<std::pair<FaceId, std::optional<Item>>> storeys;
    /// Those on every floor of the level, and on the slabs that are reached.
    std::vector<Obstacle> obstacles;
    /// Exits, and items that something needs, to which there is no way.
    std::vector<Item> lostExits;
    std::vector<std::pair<ObjectId, std::string>> lostKeys;
    /// What would open a way on: the keys of locks that have been come to, and walls out of reach that move a sector at
    /// the edge of what is reached.
    std::vector<std::string> lackedKeys;
    std::vector<WallId> lostSwitches;
    /// What the player can come to have, and the level and the place that each exit which it can take leads to.
    std::set<std::string> items;
    std::set<std::pair<std::string, std::string>> exits;
};

/// How the player comes into a level.
struct Arrivals {
    /// The names of objects, in lower case. Any that is no object's stands for the start.
    std::set<std::string> places{""};
    std::set<std::string> items;

    bool operator==(const Arrivals&) const = default;
};

[[nodiscard]] Reach reachOf(const Topology& topology, const Assets& assets, const Arrivals& arrivals = {});

/// What more can be reached once the player has some keys.
struct ReachStage {
    /// Empty for the first stage.
    std::vector<std::string> keys;
    std::vector<FaceId> faces;
};

/// The faces of `reachOf`, by the keys that they need, in the order in which those are found. Each stage has one key,
/// but for the last of the most that there can be.
[[nodiscard]] std::vector<ReachStage> reachByKeys(const Topology& topology, const Assets& assets);

constexpr std::size_t kMostReachStages = 7;

}  // namespace merlon
