#pragma once

#include "core/sim/play.h"

// The player's weapons and supplies.
namespace merlon::sim {

/// The tics that it takes to put a weapon away, and as many to raise the next.
constexpr std::int32_t kTicsToLower = 10;

/// Gives the player the health, counters and weapons to start with.
void issueArms(Play& play);

/// One tic of the player's weapon and powers.
void stepArms(Play& play, const Input& input);

/// Takes the pick-ups among the cast that the player touches and has a use for.
void pickUp(Play& play);

}  // namespace merlon::sim
