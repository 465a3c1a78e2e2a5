#include "core/editor/aiming.h"

#include "core/editor/gestures/gestures.h"
#include "core/editor/viewpoints.h"
#include "core/terrain/sampling.h"
#include "core/topology/layers.h"

namespace merlon {

Pointer aimed(const Workspace& workspace, Pointer pointer) {
    if (pointer.inPlan) {
        const Point point = pointer.on(0);
        pointer.item =
            pickInPlan(workspace.view.scene(), point, pointer.reachAt(point, 0), workspace.settings.filter());
        pointer.position = lifted(point, groundAt(workspace.view.scene(), point));
    } else {
        const std::optional<Hit> hit = pick(workspace.view.scene(), pointer.ray);
        pointer.item = hit && !isUntouchable(workspace.view.scene().topology(), hit->item) ? std::optional(hit->item)
                                                                                           : std::nullopt;
        pointer.position = hit ? pointer.ray.at(hit->distance) : lifted(pointer.on(0), 0);
    }
    return pointer;
}

Snap snapped(const Workspace& workspace, const Pointer& pointer, double height) {
    Point point = pointer.on(height);
    if (const auto ground =
            pointer.inPlan ? std::nullopt : naturalGroundUnder(workspace.document.committed().level(), pointer.ray)) {
        const SectorId onPlane = workspace.document.committed().sectorAt(point);
        const std::optional<Span> span = spanUnder(workspace.document.committed(), point, height + 1);
        const bool indoors = span && (span->slab || !workspace.document.committed().groundOf(onPlane)) &&
                             std::abs(span->floor - height) < 1;
        if (!indoors &&
            workspace.document.committed().groundOf(workspace.document.committed().sectorAt(planPoint(*ground))))
            point = planPoint(*ground);
    }
    const Snapping off = Snapping::none();
    return snap(workspace.document.committed(), pointer.modifiers.control ? off : workspace.settings.snapping(), point,
                pointer.reachAt(point, height));
}

double drawingHeight(const Workspace& workspace, const Pointer& pointer) {
    // Pointing at a wall means the floor in front of it.
    if (!pointer.item || !pointer.item->tier()) return pointer.position.z();
    const Topology& topology = workspace.view.scene().topology();
    const SectorId sector = topology.level().sectorOn(pointer.item->side());
    double floor = heightOf(topology, sector, FlatKind::Floor, planPoint(pointer.position));
    for (const Span& span : spansAt(topology, sector, planPoint(pointer.position))) {
        if (span.floor <= pointer.position.z()) floor = span.floor;
    }
    return floor;
}

std::optional<Vector3> naturalGroundUnder(const Level& level, const Ray& ray) {
    std::optional<double> nearest;
    for (const auto& [id, terrain] : level.terrains) {
        if (const auto hit = rayToGround(terrain, ray, terrain.box(), nearest, [](Point) { return true; }))
            nearest = hit;
    }
    return nearest ? std::optional(ray.at(*nearest)) : std::nullopt;
}

Overlay snapMarkerOf(const Workspace& workspace, const Pointer& pointer) {
    const double height = drawingHeight(workspace, pointer);
    return {.dots = {{snapped(workspace, pointer, height).at, height}}, .handles = slopeHandlesOf(workspace, &pointer)};
}

}  // namespace merlon
