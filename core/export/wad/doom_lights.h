#pragma once

#include "core/game/definitions.h"
#include "core/level/loss.h"

namespace merlon {

/// The level with a thing of the game's for each object that is a light. The light component goes, and so does an
/// object that was nothing else.
[[nodiscard]] Level withDoomLights(const Level& level, const Definitions& definitions, Losses& losses);

[[nodiscard]] bool hasLights(const Level& level);

}  // namespace merlon
