#pragma once

#include "core/edit/build/grading.h"
#include "core/editor/workbench.h"

namespace merlon {

// What each building command would do to the workbench's targets. The workbench can show it or perform it.

[[nodiscard]] Proposal proposeDoor(const Workbench& bench);
/// Through the closed wall that is selected or pointed at.
[[nodiscard]] Proposal proposeDoorway(const Workbench& bench, bool door);
[[nodiscard]] Proposal proposeBuilding(const Workbench& bench);
[[nodiscard]] Proposal proposeLift(const Workbench& bench);
[[nodiscard]] Proposal proposeJoin(const Workbench& bench);
[[nodiscard]] Proposal proposeMerge(const Workbench& bench);
/// Splits the wall under the pointer there, selected walls in half, and selected sectors into their faces.
[[nodiscard]] Proposal proposeSplit(const Workbench& bench);
[[nodiscard]] Proposal proposeFlip(const Workbench& bench);
[[nodiscard]] Proposal proposeGradient(const Workbench& bench, Graded what);
[[nodiscard]] Proposal proposeRamp(const Workbench& bench);
[[nodiscard]] Proposal proposeLevelling(const Workbench& bench);
[[nodiscard]] Proposal proposeMirror(const Workbench& bench, bool northSouth);
[[nodiscard]] Proposal proposeCut(const Workbench& bench);

}  // namespace merlon
