#pragma once

#include "core/editor/workspace.h"

namespace merlon {

// Moving, turning, scaling and placing objects in 3D.

[[nodiscard]] bool hasOnlyObjects(const Selection& selection);

/// Slides the selected objects on the level plane through the point that was grabbed, or along the axis whose key is
/// held. With S held it scales them instead.
[[nodiscard]] GesturePtr slideGesture(const Workspace& workspace, const Pointer& press);
/// Turns them as the pointer moves sideways: about the upright, or about the axis whose key is held.
[[nodiscard]] GesturePtr spinGesture(const Workspace& workspace, const Pointer& press);
/// Drags the part of the gizmo that was pressed; null when none was.
[[nodiscard]] GesturePtr gizmoGesture(const Workspace& workspace, const Pointer& press);

/// The gizmo, bounds and light ranges of the selected objects and the one pointed at. `pixel` is a pixel's size one
/// unit ahead of the camera; 0 is for the plan, which has no gizmo and marks all but models itself.
[[nodiscard]] DebugDraw objectShapesOf(const Workspace& workspace, double pixel, Colour accent);

/// Drops the targets onto what is under them, and shows for a moment how far they fell.
void dropTargets(Workspace& workspace);
/// Hangs the selected objects on the one that was picked last, or takes them off their parents.
[[nodiscard]] Proposal proposeParenting(const Workspace& workspace, bool attach);

/// Shows the object on the surface under the pointer until a click puts it there.
[[nodiscard]] GesturePtr placeGesture(const Workspace& workspace, Object object);

struct TileSettings {
    Object piece;
    /// Of the grid, in map units.
    double cell = 128;
    double storey = 128;
    /// In storeys above 0.
    int level = 0;
};

/// Paints the piece onto the grid with each drag, until it is cancelled. The settings' level follows its keys.
[[nodiscard]] GesturePtr tileGesture(const Workspace& workspace, std::shared_ptr<TileSettings> settings);

}  // namespace merlon
