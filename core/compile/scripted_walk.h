#pragma once

#include <optional>

#include "core/base/result.h"
#include "core/compile/sim_world.h"

namespace merlon {

struct WalkResult {
    Vector3 feet;
    bool reached;
};

/// Walks from a point towards each target in turn, until there or stuck. With `uses` it uses what it is stuck at.
/// It starts on the sector's floor, or on the storey that it comes down on from `height`.
[[nodiscard]] Result<WalkResult> walkThrough(const Topology& topology, const Assets& assets, Point from,
                                             const std::vector<Point>& targets, bool uses,
                                             std::optional<double> height = {});

}  // namespace merlon
