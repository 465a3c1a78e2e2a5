#pragma once

#include "core/compile/world_draft.h"

namespace merlon {

/// Adds the placed sounds, the music, those that scripts name, and the starter kit's unless the game has its own.
void addSounds(WorldDraft& draft);

/// The cast's sounds that can come to be heard in the world, by number.
[[nodiscard]] std::vector<std::int32_t> audibleIn(const sim::World& world);

}  // namespace merlon
