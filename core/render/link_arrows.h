#pragma once

#include "core/game/links.h"
#include "core/topology/topology.h"

namespace merlon {

/// An arrow in the plan from each source to each target, where either is selected; without a selection, everywhere.
[[nodiscard]] std::vector<Segment> arrowsOf(const Topology& topology, const std::vector<Link>& links,
                                            const Selection* selection);

}  // namespace merlon
