#pragma once

#include "core/assets/assets.h"
#include "core/level/game_facts.h"

namespace merlon {

/// What edits need to know of the assets. Good for as long as those live.
[[nodiscard]] GameFacts factsOf(const Assets& assets);

}  // namespace merlon
