#pragma once

#include "core/base/result.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// Edits to a level's layers. The empty name is the main layer's.

/// Lists the layer, or changes whether it is hidden and locked.
[[nodiscard]] Topology setLayer(const Topology& before, const Layer& layer);
/// Puts the selection's sectors, the objects in them and its own objects into the layer, which is listed if need be.
[[nodiscard]] Topology moveToLayer(const Topology& before, const Selection& selection, Name layer);
/// Gives the layer's contents another layer's name, and so merges the two when that one exists.
[[nodiscard]] Result<Topology> renameLayer(const Topology& before, Name layer, Name name);
/// The layer's sectors and objects.
[[nodiscard]] Selection contentsOf(const Level& level, Name layer);

}  // namespace merlon
