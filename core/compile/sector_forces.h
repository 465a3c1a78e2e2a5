#pragma once

#include "core/compile/world_draft.h"

namespace merlon {

/// Gives the world's sectors their effects, and has those start their lights and doors.
void addEffects(WorldDraft& draft);

/// Sets up what an action that works from the start makes: scrollers, friction, wind and currents. The walls are those
/// that it would scroll.
void addForce(WorldDraft& draft, const sim::Action& action, const std::vector<WallId>& walls);

}  // namespace merlon
