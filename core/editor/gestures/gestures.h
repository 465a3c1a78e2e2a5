#pragma once

#include "core/editor/workspace.h"
#include "core/level/level.h"

namespace merlon {

/// Moves the selection's vertices and objects. A wall grabbed in 3D goes straight forwards and back.
[[nodiscard]] GesturePtr moveGesture(const Workspace& workspace, const Pointer& press);

/// Drags the selected floors or ceilings up and down in 3D.
[[nodiscard]] GesturePtr heightGesture(const Workspace& workspace, const Pointer& press);
/// Selects with a box in 3D: the objects in sight within it, or without any the surfaces that it touches. The pick
/// filter says which, when there is one.
[[nodiscard]] GesturePtr spaceBoxGesture(const Workspace& workspace, const Pointer& press);

/// Those on the edges of a single selected floor or ceiling. The one that the pointer is on is lit.
[[nodiscard]] std::vector<Overlay::Handle> slopeHandlesOf(const Workspace& workspace, const Pointer* pointer);
/// Tilts the flat by the handle that was pressed; null when none was.
[[nodiscard]] GesturePtr tiltGesture(const Workspace& workspace, const Pointer& press);

// Gestures that a command begins. They follow the pointer until a click or Enter. Those that act on the workspace's
// targets are null, and have said why, when there is nothing to act on.

[[nodiscard]] GesturePtr curveGesture(const Workspace& workspace);
[[nodiscard]] GesturePtr insetGesture(const Workspace& workspace);
/// Of the vertices, or of all the corners of the walls and sectors.
[[nodiscard]] GesturePtr bevelGesture(const Workspace& workspace);
[[nodiscard]] GesturePtr bridgeGesture(const Workspace& workspace);
[[nodiscard]] GesturePtr tagRangeGesture(const Workspace& workspace);
/// Turns the objects toward the pointer.
[[nodiscard]] GesturePtr pointingGesture(const Workspace& workspace);
[[nodiscard]] GesturePtr transformGesture(const Workspace& workspace, bool scaling);
[[nodiscard]] GesturePtr pasteGesture(const Workspace& workspace, Level fragment, const std::string& label);
/// Turns the solid under the pointer into a sector, or the sector into a solid.
[[nodiscard]] GesturePtr solidGesture(const Workspace& workspace);
/// Puts the texture on whatever is under the pointer.
[[nodiscard]] GesturePtr paintGesture(const Workspace& workspace, Name texture);

}  // namespace merlon
