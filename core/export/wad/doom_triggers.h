#pragma once

#include "core/game/definitions.h"
#include "core/game/game_facts.h"
#include "core/level/loss.h"

namespace merlon {

/// The level with each exit and teleporter object made into what a Doom map has: a square of walls with that action,
/// and a destination thing. Doom has no lock for such walls, so one that needs a key stands inside a door that the key
/// opens. Those that stand in no sector, or lead nowhere, stay as they are.
[[nodiscard]] Level withDoomTriggers(const Level& level, const Definitions& definitions, const GameFacts& facts,
                                     Losses& losses);

}  // namespace merlon
