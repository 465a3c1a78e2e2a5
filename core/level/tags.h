#pragma once

#include "core/level/game_facts.h"
#include "core/level/level.h"

namespace merlon {

/// The tag that the wall's action is aimed at, if it is an action that takes one.
[[nodiscard]] int aimOf(const Wall& wall, const Origin& origin);
void setAim(Wall& wall, int tag, const Origin& origin);

/// Every number that is or may be a tag in the level, in order.
[[nodiscard]] std::vector<int> usedTags(const Level& level);
/// The lowest number above 0 that is not among the sorted tags.
[[nodiscard]] int freeTag(const std::vector<int>& used);

}  // namespace merlon
