#include "core/editor/tools/tools.h"

#include "core/base/words.h"
#include "core/editor/gestures/object_gestures.h"
#include "core/editor/viewpoints.h"

namespace merlon {

GesturePtr gestureOf(Tool tool, Workbench& bench, const Pointer& press) {
    switch (tool) {
        case Tool::Draw:
            return strokeGesture(bench, press);
        case Tool::Rectangle:
            return rectangleGesture(bench, press);
        case Tool::Thing:
            return thingGesture(bench, press);
        case Tool::Ellipse:
            return ellipseGesture(bench, press);
        case Tool::Stair:
            return stairGesture(bench, press);
        case Tool::CurvedStair:
            return curvedStairGesture(bench, press);
        case Tool::Brush:
            return brushGesture(bench, press);
        case Tool::Select:
            break;
    }
    GesturePtr handled = tiltGesture(bench, press);
    if (!handled) handled = gizmoGesture(bench, press);
    return handled ? std::move(handled) : selectGesture(bench, press);
}

std::string hintOf(Tool tool) {
    switch (tool) {
        case Tool::Draw:
            return tr("Click the first corner · Ctrl: no snapping · Esc: back to selecting");
        case Tool::Rectangle:
            return tr("Drag from corner to corner · Shift: square · Ctrl: no snapping · Esc: cancel");
        case Tool::Ellipse:
            return tr("Drag from corner to corner · Shift: circle · + and -: sides · Esc: cancel");
        case Tool::Stair:
            return tr("Drag from a corner of the foot to the far corner of the head · Esc: cancel");
        case Tool::CurvedStair:
            return tr("Drag along the edge of the first step · Esc: cancel");
        case Tool::Brush:
            return tr("Drag or hold: brush · Shift: the opposite · Ctrl+wheel: size · Esc: back to selecting");
        case Tool::Thing:
            return tr("Click to place a thing · drag to turn it · Esc: cancel");
        case Tool::Select:
            break;
    }
    return {};
}

double drawingHeight(const Workbench& bench, const Pointer& pointer) {
    // Pointing at a wall means the floor in front of it.
    if (!pointer.item || !pointer.item->tier()) return pointer.position.z();
    const SectorId sector = bench.scene().topology().level().sectorOn(pointer.item->side());
    return bench.scene().source().height(sector, FlatKind::Floor, planPoint(pointer.position));
}

Overlay idleOverlayOf(Tool tool, const Workbench& bench, const Pointer& pointer) {
    if (tool == Tool::Brush) return brushOverlay(bench, pointer);
    Overlay overlay;
    if (tool != Tool::Select) {
        const double height = drawingHeight(bench, pointer);
        overlay.dots.push_back({bench.snapped(pointer, height).at, height});
    } else if (pointer.item && pointer.item->wall()) {
        overlay.measure(bench.committed().level().segment(pointer.item->wall()), false);
    }
    overlay.handles = slopeHandlesOf(bench, &pointer);
    return overlay;
}

}  // namespace merlon
