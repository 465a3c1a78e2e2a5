#pragma once

#include "core/checks/clearance.h"
#include "core/checks/problems.h"
#include "core/compile/reach.h"

namespace merlon {

// These word what `NearProblems` has found, and leave out what is meant to be so.

[[nodiscard]] Problem problemOf(const Level& level, const Defect& defect);
void reportInverted(const Level& level, const std::vector<WallSide>& sides, std::vector<Problem>& problems);
void reportBare(const Topology& topology, const Definitions& definitions, const std::vector<Item>& surfaces,
                std::vector<Problem>& problems);
void reportThings(const Topology& topology, const Definitions& definitions,
                  const std::map<ObjectId, Clearance::Trouble>& troubles, std::vector<Problem>& problems);

/// Whether a player could see that the tier is bare. Engines draw sky over a step that leads to sky.
[[nodiscard]] bool needsTexture(const Topology& topology, WallSide side, Tier tier);

// Each of these adds the other problems of one field.

void findUnusedVertices(const Topology& topology, std::vector<Problem>& problems);
void findSurfaceProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems);
void findThingProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems);
void findActionProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems);
void findTeleporterProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems);
/// What is too much for the game's original engine.
void findLimitProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems);
void findPlayProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems);
void findModelProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems);

/// A point on the item, or inside it.
[[nodiscard]] Point placeOf(const Topology& topology, const Item& item);

/// Nothing is reached, and nothing lost, in a map whose ACS may open any way.
[[nodiscard]] Reach reachInChecks(const Topology& topology, const Assets& assets, const Arrivals& arrivals);
/// One for the exits, and one for each needed item, that are out of that reach.
void addReachProblems(const Topology& topology, const Reach& reach, std::vector<Problem>& problems);

}  // namespace merlon
