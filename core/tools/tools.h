#pragma once

#include "core/tools/workbench.h"

namespace merlon {

/// The gesture that a press starts with the tool in hand. It must not outlive the workbench.
[[nodiscard]] GesturePtr gestureOf(Tool tool, Workbench& bench, const Pointer& press);

/// What the tool shows while no button is down.
[[nodiscard]] Overlay idleOverlayOf(Tool tool, const Workbench& bench, const Pointer& pointer);

/// The height of the level plane that a drawing tool works on when it starts at this pointer.
[[nodiscard]] double drawingHeight(const Workbench& bench, const Pointer& pointer);

/// Clicks select; drags move what they grab, or select with a box.
[[nodiscard]] GesturePtr selectGesture(Workbench& bench, const Pointer& press);
/// Moves the selection's vertices and objects in the plan.
[[nodiscard]] GesturePtr moveGesture(const Workbench& bench, const Pointer& press);
[[nodiscard]] GesturePtr strokeGesture(const Workbench& bench, const Pointer& press);
[[nodiscard]] GesturePtr rectangleGesture(const Workbench& bench, const Pointer& press);
/// Places a thing, which faces where the pointer is dragged.
[[nodiscard]] GesturePtr thingGesture(const Workbench& bench, const Pointer& press);

}  // namespace merlon
