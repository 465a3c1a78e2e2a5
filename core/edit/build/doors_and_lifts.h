#pragma once

#include "core/base/result.h"
#include "core/game/game_facts.h"
#include "core/topology/topology.h"

namespace merlon {

// Sectors that move in the game. Their actions are Doom's or Hexen's, as the level's are. Their textures are Doom's
// when the level has a game, else the starter pack's.

/// Shuts each sector and gives it the look of a door, with the texture that fits each face best, and stretched to fit
/// where the game can. Its solid walls become tracks that stay still. Nothing opens it yet.
[[nodiscard]] Result<Topology> shutAsDoors(const Topology& before, const std::vector<SectorId>& sectors,
                                           const GameFacts& facts);

/// Likewise, and makes its openings doors that open when used from outside and close again.
[[nodiscard]] Result<Topology> makeDoors(const Topology& before, const std::vector<SectorId>& sectors,
                                         const GameFacts& facts);

/// Sectors that are to be doors, and the level that they are in.
struct Doorways {
    Topology topology;
    std::vector<SectorId> sectors;
};

/// A door's face reaches up to the ceiling before it, and repeats its texture on the way. So where that ceiling is
/// higher than a door, this takes a strip off the sector's end for a lintel. A sector without a solid wall at each side
/// of that end stays as it is.
[[nodiscard]] Result<Doorways> withLintels(const Topology& before, std::vector<SectorId> sectors,
                                           const GameFacts& facts);

/// Gives the sectors a free tag and raises them to their highest neighbour, or by 64 where none is higher. They come
/// down when used from below or stepped on from above.
[[nodiscard]] Result<Topology> makeLift(const Topology& before, const std::vector<SectorId>& sectors,
                                        const GameFacts& facts);

/// Makes each opening face away from its side's sector, since actions are used from the front, and gives it one.
[[nodiscard]] Topology rigWalls(const Topology& before, const std::vector<WallSide>& inner, const Action& action,
                                const char* hexenTrigger);

}  // namespace merlon
