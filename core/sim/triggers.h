#pragma once

#include "core/sim/play.h"

// How actions are set off, and which thinkers they start.
namespace merlon::sim {

/// Carries out one of the world's actions, if whoever sets it off has what it needs. One that a script `insists` on
/// overrides whatever was moving, and teleports even a player who has just arrived. Returns whether it did anything.
bool perform(Play& play, std::int32_t index, Entity& who, bool insists = false);

/// Sets off the wall's action, if that has any of those `Action::Cause`s and works from the side that the point is on.
bool setOff(Play& play, std::int32_t wall, Entity& who, std::int32_t causes, const Vec& from);

/// Sets off the walls between there and where the entity is now, until one teleports it.
void crossWalls(Play& play, Entity& entity, const Vec& from);

/// The player uses the wall ahead. One without weapons uses from afar what would have to be shot.
void useWall(Play& play);

/// Those that the player is in, by their places among the world's.
[[nodiscard]] std::vector<std::uint32_t> spotsAtPlayer(const Play& play);

/// Sets off the spots that the player has come into. Done `quietly`, it only notes the teleporters among them.
void enterSpots(Play& play, bool quietly);

/// Lets the switches that can be used again spring back.
void stepButtons(Play& play);

}  // namespace merlon::sim
