#pragma once

#include "core/topology/topology.h"

namespace merlon {

/// An edit leaves alone the sides that disagreed with their faces before it, and the walls that crossed. Where it cuts
/// through those, that would make several defects of one, or open an outline. This returns `after` with just those
/// places mended, each face going to the sector that it is shown in. An outline that was open already keeps its walls.
[[nodiscard]] Topology containDefects(const Topology& before, Topology after);

}  // namespace merlon
