#pragma once

#include "core/game/game_facts.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

/// The lowest tag from which that many, `step` apart, are all free.
[[nodiscard]] int firstOfFreeTags(const Level& level, std::size_t count, int step);

/// Gives the selection's sectors the tags from `first` on, in the order picked. So it does for its walls, and for its
/// things, so that the third wall and the third sector have the same. A wall whose action takes a tag is aimed at it.
[[nodiscard]] Result<Topology> tagInOrder(const Topology& before, const Selection& selection, int first, int step,
                                          const GameFacts& facts);

/// How many tags that takes.
[[nodiscard]] std::size_t tagsNeededFor(const Selection& selection);

}  // namespace merlon
