#pragma once

#include "core/base/result.h"
#include "core/game/game_facts.h"
#include "core/topology/topology.h"

namespace merlon {

// Sectors that move in the game. Their actions are Doom's or Hexen's, as the level's are. Their textures are Doom's
// when the level has a game, else the starter pack's.

/// Shuts each sector, and makes its openings doors that open when used from outside and close again. Its solid walls
/// become tracks that stay still.
[[nodiscard]] Result<Topology> makeDoors(const Topology& before, const std::vector<SectorId>& sectors,
                                         const GameFacts& facts);

/// Gives the sectors a free tag and raises them to their highest neighbour, or by 64 where none is higher. They come
/// down when used from below or stepped on from above.
[[nodiscard]] Result<Topology> makeLift(const Topology& before, const std::vector<SectorId>& sectors,
                                        const GameFacts& facts);

}  // namespace merlon
