#pragma once

#include "core/formats/wad/wad.h"

namespace merlon {

/// The level without the vertices that an earlier node builder left in it.
[[nodiscard]] Level withoutNodeVertices(Level level);

/// Puts the nodes that a builder made for the map, found in `built`, into the map's own lumps.
/// The builder renumbers and drops vertices and walls; here the map keeps its own, and the nodes are renumbered to
/// match.
[[nodiscard]] Result<std::vector<Lump>> withNodes(std::vector<Lump> map, const Wad& built);

}  // namespace merlon
