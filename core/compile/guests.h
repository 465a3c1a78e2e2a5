#pragma once

#include "core/level/level.h"

// A weapon is defined by an object of one level, and must still work in the next.
namespace merlon {

/// Adds the level's weapons to the list, with the objects that they launch, unless it has ones of those names.
void gatherWeapons(const Level& level, std::vector<Object>& guests);

/// The level with those of the objects whose names it lacks, all absent. A player who brings such a weapon can then use
/// it.
[[nodiscard]] Level withGuests(Level level, const std::vector<Object>& guests);

}  // namespace merlon
