#pragma once

#include "core/assets/assets.h"
#include "core/level/game_facts.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// What the assets say about a level.

/// Good for as long as the assets live.
[[nodiscard]] GameFacts factsOf(const Assets& assets);

/// A wall with an action, and one sector or wall that it acts on.
struct Link {
    WallId source;
    Item target;
};

/// Every link of the level, in the order of their walls.
[[nodiscard]] std::vector<Link> linksOf(const Level& level, const Definitions& definitions);

/// An arrow in the plan for each link that starts or ends in the selection; for every link without one.
[[nodiscard]] std::vector<Segment> arrowsOf(const Topology& topology, const std::vector<Link>& links,
                                            const Selection* selection);

/// Whether the wall's action works on the sector at its back, as a door's does, rather than on a tag.
[[nodiscard]] bool actsBehind(const Level& level, const Definitions& definitions, const Wall& wall);

}  // namespace merlon
