#pragma once

#include "core/base/result.h"
#include "core/scene/assets.h"
#include "core/topology/topology.h"

namespace merlon {

/// A better unit for a model that is far larger or smaller than the player: the power of ten times its own that brings
/// it nearest. Nothing when its size is plausible, or when the user has set its unit or scale.
[[nodiscard]] std::optional<double> betterUnitFor(const Object& object, const Assets& assets);

/// Gives those of the objects that have a better unit that one.
[[nodiscard]] Result<Topology> rescaleModels(const Topology& before, const Assets& assets,
                                             const std::vector<ObjectId>& objects);

}  // namespace merlon
