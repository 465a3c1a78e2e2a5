#pragma once

#include "core/assets/assets.h"
#include "core/level/game_facts.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// What the assets say about a level.

/// Good for as long as the assets live.
[[nodiscard]] GameFacts factsOf(const Assets& assets);

/// Walls with actions, and the sectors or the walls that each of them acts on. A wall among both does not act on
/// itself.
struct Link {
    std::vector<WallId> sources;
    std::vector<Item> targets;
};

/// Each wall that acts on something is in one link, with the others that aim at the same.
[[nodiscard]] std::vector<Link> linksOf(const Level& level, const Definitions& definitions);

/// An arrow in the plan from each source to each target, where either is selected; without a selection, everywhere.
[[nodiscard]] std::vector<Segment> arrowsOf(const Topology& topology, const std::vector<Link>& links,
                                            const Selection* selection);

/// Whether the wall's action works on the sector at its back, as a door's does, rather than on a tag.
[[nodiscard]] bool actsBehind(const Level& level, const Definitions& definitions, const Wall& wall);

}  // namespace merlon
