#pragma once

#include "core/sim/records.h"
#include "core/sim/story.h"

namespace merlon::sim {

/// What the player has, where it stands, and all in the level that is no longer as it began. Whatever is on its way
/// counts as where it will come to rest, and what is in flight is left out.
[[nodiscard]] Records recordsOf(const Play& play, const Story& story);

/// Brings a game that has just begun to that state. A record that no longer fits the level is passed over.
void recall(Play& play, Story& story, const Records& records);

/// Whether the player could be put back just here: alive, on its feet, and clear of any door or lift that is moving.
[[nodiscard]] bool isAtRest(const Play& play, const Story& story);

}  // namespace merlon::sim
