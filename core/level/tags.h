#pragma once

#include "core/level/level.h"

namespace merlon {

/// The tag that the wall's action is aimed at, if it is an action that takes one.
[[nodiscard]] int aimOf(const Wall& wall, const Origin& origin);
void setAim(Wall& wall, int tag, const Origin& origin);

// Doom's actions have no arguments: the wall's one tag is what they aim at, and is stored in `Wall::tag` alone. Files
// repeat it as the first argument, so readers fold the two into one and writers unfold them. Where a file's two differ,
// the one that the tag does not stand for is kept among the wall's extras, until the tag is next set.
[[nodiscard]] Wall withTagFolded(Wall wall, const Origin& origin);
[[nodiscard]] Wall withTagUnfolded(Wall wall, const Origin& origin);
[[nodiscard]] Level withTagsFolded(Level level);
[[nodiscard]] Level withTagsUnfolded(Level level);
void setTag(Wall& wall, int tag, const Origin& origin);

/// With Doom's actions the tag goes too, since it is the action's aim.
void removeAction(Wall& wall, const Origin& origin);

/// The record's own tag, and then those of UDMF's `moreids`, without any zero.
[[nodiscard]] std::vector<int> tagsOf(const Wall& wall);
[[nodiscard]] std::vector<int> tagsOf(const Sector& sector);
[[nodiscard]] bool hasTag(const Sector& sector, int tag);
void setTags(Wall& wall, const std::vector<int>& tags);
void setTags(Sector& sector, const std::vector<int>& tags);

/// Every number that is or may be a tag in the level, in order.
[[nodiscard]] std::vector<int> usedTags(const Level& level);
/// The lowest number above 0 that is not among the sorted tags.
[[nodiscard]] int freeTag(const std::vector<int>& used);

}  // namespace merlon
