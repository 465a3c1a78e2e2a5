#pragma once

#include "core/editor/workbench.h"
#include "core/level/level.h"

namespace merlon {

/// The gesture that a press starts with the tool in hand. It must not outlive the workbench.
[[nodiscard]] GesturePtr gestureOf(Tool tool, Workbench& bench, const Pointer& press);

/// What the tool shows while no button is down.
[[nodiscard]] Overlay idleOverlayOf(Tool tool, const Workbench& bench, const Pointer& pointer);

/// The buttons and keys of the tool before its first press.
[[nodiscard]] std::string hintOf(Tool tool);

/// The height of the level plane that a drawing tool works on when it starts at this pointer.
[[nodiscard]] double drawingHeight(const Workbench& bench, const Pointer& pointer);

/// Clicks select; drags move what they grab, or select with a box.
[[nodiscard]] GesturePtr selectGesture(Workbench& bench, const Pointer& press);
/// Moves the selection's vertices and objects. A wall grabbed in 3D goes straight forwards and back.
[[nodiscard]] GesturePtr moveGesture(const Workbench& bench, const Pointer& press);
[[nodiscard]] GesturePtr strokeGesture(const Workbench& bench, const Pointer& press);
[[nodiscard]] GesturePtr rectangleGesture(const Workbench& bench, const Pointer& press);
/// Places a thing, which faces where the pointer is dragged.
[[nodiscard]] GesturePtr thingGesture(const Workbench& bench, const Pointer& press);

[[nodiscard]] GesturePtr ellipseGesture(const Workbench& bench, const Pointer& press);
[[nodiscard]] GesturePtr stairGesture(const Workbench& bench, const Pointer& press);
/// The first step's edge is dragged, and then the stair follows the pointer along an arc.
[[nodiscard]] GesturePtr curvedStairGesture(const Workbench& bench, const Pointer& press);

/// Drags the selected floors or ceilings up and down in 3D.
[[nodiscard]] GesturePtr heightGesture(const Workbench& bench, const Pointer& press);
/// Those on the edges of a single selected floor or ceiling. The one that the pointer is on is lit.
[[nodiscard]] std::vector<Overlay::Handle> slopeHandlesOf(const Workbench& bench, const Pointer* pointer);
/// Tilts the flat by the handle that was pressed; null when none was.
[[nodiscard]] GesturePtr tiltGesture(const Workbench& bench, const Pointer& press);

// Gestures that a command begins. They follow the pointer until a click or Enter. Those that act on the workbench's
// targets are null, and have said why, when there is nothing to act on.

[[nodiscard]] GesturePtr curveGesture(const Workbench& bench);
[[nodiscard]] GesturePtr insetGesture(const Workbench& bench);
[[nodiscard]] GesturePtr transformGesture(const Workbench& bench, bool scaling);
[[nodiscard]] GesturePtr pasteGesture(const Workbench& bench, Level fragment, const std::string& label);
/// Turns the solid under the pointer into a sector, or the sector into a solid.
[[nodiscard]] GesturePtr solidGesture(const Workbench& bench);
/// Puts the texture on whatever is under the pointer.
[[nodiscard]] GesturePtr paintGesture(const Workbench& bench, Name texture);

}  // namespace merlon
