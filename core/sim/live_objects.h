#pragma once

#include "core/sim/play.h"

// Objects that slide, swing, follow paths, and come and go.
namespace merlon::sim {

/// Puts each where its state says, and brings on the actors among them that are not hidden.
void placeObjects(Play& play);

/// One tic of them all. They carry, push or wait for the entities, unless those are not to be minded.
void stepObjects(Play& play, bool mindsEntities);

/// Sends it out with a `way` of 1, back with -1, and with 0 as a use would. Returns whether it has changed its way.
bool startObject(Play& play, std::int32_t index, double way, Entity& who);

/// Uses the one that the entity faces within arm's reach. An actor only opens doors. Returns whether there is one.
bool useObjectAhead(Play& play, Entity& who, const Vec& way);

/// The entity that a live object is; null for none, and once that has gone.
[[nodiscard]] Entity* entityOf(Play& play, std::int32_t index);

/// Where its own movement has taken it that many tics along, and a script then turned and shifted it.
[[nodiscard]] Transform transformOf(const LiveObject& object, std::span<const Waypoint> waypoints,
                                    const ObjectState& state);

}  // namespace merlon::sim
