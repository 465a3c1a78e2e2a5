#pragma once

#include "core/edit/slabs/slabs.h"

// Slabs that move in the game. An action on a slab's floor moves all of it, and one on its ceiling moves only its top.

namespace merlon {

/// The slab goes down to the floor under it when it is used from below or stepped on from above, and comes back.
[[nodiscard]] Result<Topology> makeSlabLift(const Topology& before, SectorId slab, const GameFacts& facts);
/// The slab sinks into its sill when it is used, and comes back.
[[nodiscard]] Result<Topology> makeSlabDoor(const Topology& before, SectorId slab, const GameFacts& facts);

/// Fills the sectors with a door of that kind between those heights. Bars can be seen through.
[[nodiscard]] Result<Topology> hangDoor(const Topology& before, const std::vector<SectorId>& sectors, double bottom,
                                        double top, bool isBarred, const GameFacts& facts);
/// Bars across the sectors, from the floor up to the ceiling or to the height of a storey.
[[nodiscard]] Result<Topology> makeGate(const Topology& before, const std::vector<SectorId>& sectors,
                                        const GameFacts& facts);

}  // namespace merlon
