#include "core/tools/tools.h"

#include "core/tools/viewpoints.h"

namespace merlon {

GesturePtr gestureOf(Tool tool, Workbench& bench, const Pointer& press) {
    switch (tool) {
        case Tool::Draw:
            return strokeGesture(bench, press);
        case Tool::Rectangle:
            return rectangleGesture(bench, press);
        case Tool::Thing:
            return thingGesture(bench, press);
        case Tool::Select:
            break;
    }
    return selectGesture(bench, press);
}

double drawingHeight(const Workbench& bench, const Pointer& pointer) {
    // Pointing at a wall means the floor in front of it.
    if (!pointer.item || !pointer.item->tier()) return pointer.position.z();
    const SectorId sector = bench.scene().topology().level().sectorOn(pointer.item->side());
    return bench.scene().source().plane(sector, FlatKind::Floor).heightAt(planPoint(pointer.position));
}

Overlay idleOverlayOf(Tool tool, const Workbench& bench, const Pointer& pointer) {
    Overlay overlay;
    if (tool != Tool::Select) {
        const double height = drawingHeight(bench, pointer);
        overlay.dots.push_back({bench.snapped(pointer, height).at, height});
    } else if (pointer.item && pointer.item->wall()) {
        overlay.measure(bench.committed().level().segment(pointer.item->wall()), false);
    }
    return overlay;
}

}  // namespace merlon
