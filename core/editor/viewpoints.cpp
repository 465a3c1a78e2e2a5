#include "core/editor/viewpoints.h"

namespace merlon {
namespace {

Float3 floatsAt(Point point, double height) {
    return {static_cast<float>(toUnits(point.x)), static_cast<float>(toUnits(point.y)), static_cast<float>(height)};
}

}  // namespace

double groundAt(const Scene& scene, Point point) { return scene.source().baseOf({.at = point}); }

Camera openingView(const Scene& scene, Camera camera) {
    const Level& level = scene.topology().level();
    if (const Object* start = level.objects.find(level.playerStart())) {
        camera.position = lifted(start->at, scene.source().baseOf(*start) + Camera::kEyeHeight);
        camera.yaw = start->angle;
        camera.pitch = 0;
    } else {
        camera = overlooking(Box::around({}, 256 * kUnit), camera);
        camera.frame(scene.bounds());
    }
    return camera;
}

Camera overlooking(const Box& area, Camera camera) {
    camera.yaw = 90;
    camera.pitch = -55;
    camera.frame({floatsAt(area.min, 0), floatsAt(area.max, 0)});
    return camera;
}

Camera lookingAt(const Scene& scene, const Selection& items, const Box& area, Camera camera) {
    const Bounds shown = items.empty() ? Bounds() : boundsOf(scene, items);
    const double height = shown.empty() || items.size() > 1 ? groundAt(scene, area.centre()) : shown.low[2];
    if (!items.empty() && items.begin()->wall())
        camera.yaw = scene.topology().level().segment(items.begin()->side()).angle() + 90;
    camera.pitch = -45;
    camera.frame({floatsAt(area.min, height), floatsAt(area.max, height + 32)});
    return camera;
}

Camera carriedTo(const Scene& scene, Point point, Camera camera) {
    const auto room = [&](Point at) {
        const SectorId sector = scene.topology().sectorAt(at);
        const auto height = [&](FlatKind kind) { return scene.source().height(sector, kind, at); };
        return sector ? std::optional(std::pair(height(FlatKind::Floor), height(FlatKind::Ceiling))) : std::nullopt;
    };
    double height = camera.position.z();
    const auto from = room(planPoint(camera.position));
    const auto to = room(point);
    if (from && to && height >= from->first && height <= from->second) {
        constexpr double kHeadroom = 4;
        height = std::max(to->first + kHeadroom, std::min(to->first + height - from->first, to->second - kHeadroom));
    }
    camera.position = lifted(point, height);
    return camera;
}

Bounds boundsOf(const Scene& scene, const Selection& selection) {
    if (selection.empty()) return scene.bounds();
    Bounds bounds;
    for (const auto& [mesh, patch] : scene.patchesOf(selection)) bounds.add(scene.boundsOf(*mesh, *patch));
    for (const ObjectId id : selection.objects()) {
        if (const Prop* prop = scene.props().find(id)) bounds.add(prop->bounds);
    }
    const Level& level = scene.topology().level();
    for (const Item& item : selection.existingIn(level)) {
        std::vector<Point> points;
        if (item.vertex()) points = {level.vertices[item.vertex()].at};
        if (item.wall() && !item.isSurface()) points = {level.segment(item.wall()).from, level.segment(item.wall()).to};
        for (const Point point : points) bounds.add(floatsAt(point, groundAt(scene, point)));
    }
    return bounds;
}

}  // namespace merlon
