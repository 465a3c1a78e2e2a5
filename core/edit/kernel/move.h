#pragma once

#include <utility>
#include <vector>

#include "core/base/result.h"
#include "core/topology/queries.h"

namespace merlon {

using Destinations = std::vector<std::pair<VertexId, Point>>;

/// Puts the vertices exactly there, merging and splitting what they land on. A vertex takes along any other that
/// lies on top of it.
///
/// A face moved whole covers what it lands on, and what it leaves goes to the face around it. A face that is only
/// stretched gains the ground that its walls sweep over, but not the sectors and solids that they pass right over.
[[nodiscard]] Result<Topology> moveVertices(const Topology& before, const Destinations& destinations);

}  // namespace merlon
