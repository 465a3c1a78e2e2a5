#pragma once

#include "core/base/result.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

/// The layer of that name, shown and unlocked when the level does not list it.
[[nodiscard]] Layer layerNamed(const Level& level, Name name);
/// The main layer, then the listed ones, then any others that records name.
[[nodiscard]] std::vector<Layer> layersOf(const Level& level);
/// The name, or the words for the main layer.
[[nodiscard]] std::string layerTitle(Name name);

/// A wall or vertex is hidden when every sector beside it is.
[[nodiscard]] bool isHidden(const Topology& topology, const Item& item);
/// Whether it is hidden or locked. A wall or vertex is locked when any sector beside it is hidden or locked.
[[nodiscard]] bool isUntouchable(const Topology& topology, const Item& item);

/// Refuses an edit that changes a sector or object of a locked or hidden layer, or the walls around such a sector.
/// An edit to the layers themselves passes.
Status checkLocks(const Topology& before, const Level& after);

}  // namespace merlon
