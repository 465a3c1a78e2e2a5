#pragma once

#include "core/game/game_facts.h"
#include "core/scene/assets.h"

namespace merlon {

/// What edits need to know of the assets. Good for as long as those live.
[[nodiscard]] GameFacts factsOf(const Assets& assets);

}  // namespace merlon
