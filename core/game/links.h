#pragma once

#include "core/game/definitions.h"
#include "core/level/selection.h"

namespace merlon {

/// Walls with actions, and the sectors or the walls that each of them acts on. A wall among both does not act on
/// itself.
struct Link {
    std::vector<WallId> sources;
    std::vector<Item> targets;
};

/// Each wall that acts on something is in one link, with the others that aim at the same.
[[nodiscard]] std::vector<Link> linksOf(const Level& level, const Definitions& definitions);

/// Whether the wall's action works on the sector at its back, as a door's does, rather than on a tag.
[[nodiscard]] bool actsBehind(const Level& level, const Definitions& definitions, const Wall& wall);

/// As `aimOf`, with the high byte that some of Hexen's actions keep in another argument.
[[nodiscard]] int wholeAimOf(const Wall& wall, const Origin& origin, const Definitions& definitions);

}  // namespace merlon
