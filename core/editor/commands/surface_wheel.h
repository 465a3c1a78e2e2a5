#pragma once

#include <optional>

#include "core/editor/workspace.h"

namespace merlon {

/// What the mouse wheel does to the surface that it points at in 3D. With Shift it sets the height, with Ctrl the
/// light, and with both the height by single units. Alone it sets the height of what is selected, and otherwise moves
/// the camera, unless the settings give it to heights.
class SurfaceWheel {
public:
    /// Whether a turn at this aimed pointer is meant for a surface. If so, call `turn`.
    [[nodiscard]] bool takes(Workspace& workspace, const Pointer& pointer);
    void turn(Workspace& workspace, int notches) const;

private:
    /// Where the pointer last came to rest, and on what. A floor that moves out from under it stays in hand.
    std::optional<Pointer> rest_;
};

}  // namespace merlon
