#pragma once

#include "core/edit/kernel/draw.h"
#include "core/game/game_facts.h"

namespace merlon {

// Edits that join walls to terrain. A *building* is sectors with a roof and closed walls that level the ground
// round them. A *yard* is a level floor under the sky.

/// What a stroke on open ground makes. One that encloses nothing makes a fence in place of any of the first three.
enum class Outdoors : std::uint8_t { House, Building, Yard, Fence, Barrier, Plain };
inline constexpr std::array<std::string_view, 6> kOutdoorsNames{"house", "building", "yard",
                                                                "fence", "barrier",  "plain"};

/// `drawWalls`, and what it puts on open ground becomes that.
[[nodiscard]] Result<Topology> drawOutdoors(const Topology& before, const Stroke& stroke, Outdoors as);

/// Gives the sectors ceilings and roofs, closes their walls to open ground, and has them level it. Those that were
/// terrain get one level floor.
[[nodiscard]] Result<Topology> makeBuilding(const Topology& before, const std::vector<SectorId>& sectors);

/// Makes the nearest terrain the floor of the sectors, or gives those that have one a level floor at its mean height.
[[nodiscard]] Result<Topology> setOnTerrain(const Topology& before, const std::vector<SectorId>& sectors, bool on);

/// Cuts a way through a closed wall, as near to the point as it fits: a short porch, with a door in it when asked.
[[nodiscard]] Result<Topology> makeDoorway(const Topology& before, WallId wall, Point near, bool door,
                                           const GameFacts& facts);

/// Gives the place of the sectors that stand on open ground back to it. Returns the rest through `sectors`.
[[nodiscard]] Result<Topology> raze(const Topology& before, std::vector<SectorId>& sectors);

}  // namespace merlon
