#pragma once

#include "core/edit/build/grading.h"
#include "core/editor/workspace.h"

namespace merlon {

// What each building command would do to the workspace's targets. The workspace can show it or perform it.

[[nodiscard]] Proposal proposeDoor(const Workspace& workspace);
/// Through the closed wall that is selected or pointed at, or the thick one under the pointer.
[[nodiscard]] Proposal proposeDoorway(const Workspace& workspace, bool door);
[[nodiscard]] Proposal proposeBuilding(const Workspace& workspace);
[[nodiscard]] Proposal proposeLift(const Workspace& workspace);
[[nodiscard]] Proposal proposeJoin(const Workspace& workspace);
[[nodiscard]] Proposal proposeMerge(const Workspace& workspace);
/// Splits the wall under the pointer there, selected walls in half, and selected sectors into their faces.
[[nodiscard]] Proposal proposeSplit(const Workspace& workspace);
[[nodiscard]] Proposal proposeFlip(const Workspace& workspace);
[[nodiscard]] Proposal proposeGradient(const Workspace& workspace, Graded what);
[[nodiscard]] Proposal proposeRamp(const Workspace& workspace);
[[nodiscard]] Proposal proposeLevelling(const Workspace& workspace);
[[nodiscard]] Proposal proposeMirror(const Workspace& workspace, bool northSouth);
[[nodiscard]] Proposal proposeCut(const Workspace& workspace);

/// Lays the picture under the plan, at a size that fits into the area.
[[nodiscard]] Proposal proposeTracing(const Workspace& workspace, const std::string& path, const Box& area);

}  // namespace merlon
