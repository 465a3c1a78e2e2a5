#pragma once

#include "tests/support/levels.h"

namespace merlon {

// Levels with slabs, and facts about them.

/// A corridor from (0, 0) to (384, 128), with a pit 128 deep in its middle third, after any further operations.
[[nodiscard]] Topology ravine(const std::vector<std::string>& operations = {});
/// The operation that bridges that pit.
inline constexpr const char* kBridge = "{'op':'add-slab','at':[192,64],'bottom':-16,'top':0}";
/// A house from (0, 0) to (384, 384) on level ground under the sky, after any further operations.
[[nodiscard]] Topology house(const std::vector<std::string>& operations = {});

/// The floor and the ceiling of each open span at the point, from the lowest up.
using Heights = std::vector<std::pair<double, double>>;
[[nodiscard]] Heights openAt(const Topology& topology, double x, double y);

/// Where a walk from the first place ends, that makes for each of the others in turn and uses what is in its way.
[[nodiscard]] Vector3 endOfWalk(const Topology& topology, const Vector3& from, const std::vector<Point>& targets);

}  // namespace merlon
