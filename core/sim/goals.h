#pragma once

#include "core/sim/collision_world.h"

namespace merlon::sim {

/// The height that the action would take the sector's floor or ceiling to, from where all are now.
[[nodiscard]] double goalOf(const CollisionWorld& space, const Action& action, std::int32_t sector);

/// The sectors that the action moves when it is aimed at one, that one first: a stair's steps in order, or a donut's
/// pillar and ring.
[[nodiscard]] std::vector<std::int32_t> sectorsMovedBy(const CollisionWorld& space, const Action& action,
                                                       std::int32_t sector);

/// The first neighbour of a donut's ring that is not its pillar; `kNone` without one.
[[nodiscard]] std::int32_t outsideOfRing(const CollisionWorld& space, std::int32_t pillar, std::int32_t ring);

/// The sector whose texture and effect the action's change copies, for a move to that height; `kNone` without one.
[[nodiscard]] std::int32_t modelFor(const CollisionWorld& space, const Action& action, std::int32_t sector,
                                    double goal);

}  // namespace merlon::sim
