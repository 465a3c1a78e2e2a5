#pragma once

#include "core/compile/world_draft.h"

namespace merlon {

/// Numbers the objects that play can move, hide or animate. This comes before anything is added that goes with one.
void chooseLiveObjects(WorldDraft& draft);
/// Gives each its movement.
void addMovements(WorldDraft& draft);

/// The object with its box, and the movement of any motion that it has, but without its actions. Its path is added to
/// `waypoints`.
[[nodiscard]] sim::LiveObject liveObjectOf(const MeshSource& source, ObjectId id, const Bounds& bounds,
                                           const std::vector<ObjectId>& path, std::vector<sim::Waypoint>& waypoints);

/// The round that an actor walks: along its path, and unless that closes, back again.
sim::Run addPatrol(WorldDraft& draft, ObjectId id);

/// An action that opens what has that name or tag: the objects with a motion, or else doors. It closes them with a
/// `way` of -1, and with 0 works objects as a use does. `kNone` when there is nothing of the kind.
std::int32_t addOpening(WorldDraft& draft, const std::string& name, double way);
/// Likewise for a name that the item gives, which is at fault if that names nothing. `kNone` for no name.
std::int32_t addOpeningFor(WorldDraft& draft, const Item& item, const std::string& name, double way);

}  // namespace merlon
