#pragma once

#include "core/editor/workspace.h"

// Where the pointer is in the level.

namespace merlon {

/// Fills in what the pointer's ray points at.
[[nodiscard]] Pointer aimed(const Workspace& workspace, Pointer pointer);
/// Where the pointer snaps on the level plane at that height, or on the terrain that it points at. Ctrl suspends
/// snapping.
[[nodiscard]] Snap snapped(const Workspace& workspace, const Pointer& pointer, double height);
/// The height of the level plane that a drawing tool works on when it starts at this pointer.
[[nodiscard]] double drawingHeight(const Workspace& workspace, const Pointer& pointer);
/// Where the ray first meets a terrain as it was before any levelling, whichever sector lies there.
[[nodiscard]] std::optional<Vector3> naturalGroundUnder(const Level& level, const Ray& ray);
/// A dot where a press would snap to.
[[nodiscard]] Overlay snapMarkerOf(const Workspace& workspace, const Pointer& pointer);

}  // namespace merlon
