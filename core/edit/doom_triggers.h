#pragma once

#include "core/assets/definitions.h"
#include "core/topology/topology.h"

namespace merlon {

/// The level with each exit and teleporter object made into what a Doom map has: a square of walls with that action,
/// and a destination thing in a tagged sector. Those that stand in no sector, or lead nowhere, stay as they are.
[[nodiscard]] Level withDoomTriggers(const Level& level, const Definitions& definitions);

}  // namespace merlon
