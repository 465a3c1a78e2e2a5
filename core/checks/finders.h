#pragma once

#include "core/checks/problems.h"

namespace merlon {

// Each adds the problems of one field.

void findGeometryProblems(const Topology& topology, std::vector<Problem>& problems);
void findSurfaceProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems);
void findThingProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems);
void findActionProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems);
void findPlayProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems);
void findModelProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems);

/// A point on the item, or inside it.
[[nodiscard]] Point placeOf(const Topology& topology, const Item& item);

}  // namespace merlon
