#pragma once

#include "core/compile/world_draft.h"

namespace merlon {

/// Gives the world's walls their actions, and adds what walls set up as the level starts.
void addWallActions(WorldDraft& draft);

/// The walls whose actions the player can set off, and that play cannot perform.
[[nodiscard]] std::vector<WallId> unplayedWallsOf(const Level& level, const Definitions& definitions);

}  // namespace merlon
