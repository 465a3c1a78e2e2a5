#pragma once

#include "core/editor/workspace.h"

// Commands that act at once on the workspace's targets. Each says so when there is nothing for it to act on.
namespace merlon {

/// Everything that the pick filter allows.
void selectAll(Workspace& workspace);
/// What it hides leaves the selection, so that no command acts on things out of sight.
void filterThings(Workspace& workspace, ThingFilter filter);

void deleteTargets(Workspace& workspace);

/// The floors and ceilings that the selection's surfaces stand for: a step stands for the flat behind it, and a
/// whole sector for the flat of that kind. A whole slab stands for both its faces.
[[nodiscard]] std::vector<Item> flatsOf(const Level& level, const Selection& selection, FlatKind wholeSectors);

/// Moves the selected floors and ceilings. Calls in a row make one undo step.
void raiseSelection(Workspace& workspace, double by, FlatKind wholeSectors);
void raiseBy(Workspace& workspace, const Selection& targets, double by, FlatKind wholeSectors);
/// Changes the light of the sectors that the targets are in, within 0 to 255. Calls in a row make one undo step.
void brighten(Workspace& workspace, const Selection& targets, int by);

}  // namespace merlon
