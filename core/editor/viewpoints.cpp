#include "core/editor/viewpoints.h"

#include <numbers>

#include "core/geometry/shapes.h"
#include "core/scene/picking.h"
#include "core/topology/queries.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

Float3 floatsAt(Point point, double height) {
    return {static_cast<float>(toUnits(point.x)), static_cast<float>(toUnits(point.y)), static_cast<float>(height)};
}

/// A point to look at, and the direction in which the eye would best lie from it.
struct Sight {
    Vector3 target;
    double bearing;
    /// How far off the eye should be.
    double distance = 144;
};

std::optional<Sight> sightOfSide(const Scene& scene, WallSide side, const std::optional<Item>& surface) {
    const Level& level = scene.topology().level();
    if (!level.side(side)) return std::nullopt;
    const Segment wall = level.segment(side);
    const Point before = pointToward(wall.middle(), wall.angle() - 90, 1);
    const double floor = scene.source().height(level.sectorOn(side), FlatKind::Floor, before);
    const double ceiling = scene.source().height(level.sectorOn(side), FlatKind::Ceiling, before);
    const auto [bottom, top] = surface ? heightsOf(level, *surface) : std::pair(floor, ceiling);
    // An opening that shows nothing is a line on the floor.
    const double eye = surfacesOf(level, side).empty() ? 8 : Camera::kEyeHeight;
    const double height = std::min(std::max(floor + eye, bottom + 2), top - 2);
    return Sight{lifted(before, height), wall.angle() - 90, std::clamp(wall.length(), 112.0, 320.0)};
}

/// The best first.
std::vector<Sight> sightsOf(const Scene& scene, const Item& item) {
    constexpr std::size_t kMostSights = 8;
    const Topology& topology = scene.topology();
    const Level& level = topology.level();
    std::vector<Sight> sights;
    const auto addSide = [&](WallSide side, const std::optional<Item>& surface) {
        if (const std::optional<Sight> sight = sightOfSide(scene, side, surface); sight && sights.size() < kMostSights)
            sights.push_back(*sight);
    };
    if (const Prop* prop = scene.props().find(item.object())) {
        sights.push_back({centreOf(prop->bounds), level.objects[item.object()].angle,
                          std::max(128.0, 1.2 * prop->bounds.longestSide())});
    } else if (item.wall()) {
        addSide(item.side(), item.isSurface() ? std::optional(item) : std::nullopt);
        if (!item.isSurface()) addSide(item.side().other(), std::nullopt);
    } else if (const Sector* sector = level.sectors.find(item.sector())) {
        const FlatKind kind = item.flat().value_or(FlatKind::Floor);
        for (const FaceId id : facesOf(topology, {item.sector()})) {
            if (sector->ceiling.height - sector->floor.height < 16 || !sights.empty() || topology.face(id).isOutside())
                break;
            const Point inside = topology.face(id).innerPoint();
            sights.push_back({lifted(inside, scene.source().height(item.sector(), kind, inside) +
                                                 (kind == FlatKind::Floor ? 8 : -8)),
                              270, 192});
        }
        // A shut door is seen from the rooms beside it.
        for (const WallSide side : sidesOf(level, {item.sector()})) addSide(side.other(), std::nullopt);
    }
    return sights;
}

/// Nothing where a player could not stand, or where something is in the way.
std::optional<Vector3> eyeAt(const Scene& scene, Point point, const Vector3& target) {
    constexpr double kClearance = 12;
    const SectorId sector = scene.topology().sectorAt(point);
    if (!sector) return std::nullopt;
    const double floor = scene.source().height(sector, FlatKind::Floor, point);
    const double ceiling = scene.source().height(sector, FlatKind::Ceiling, point);
    bool isCramped = ceiling - floor < 2 * kClearance;
    scene.topology().walls().touching(Box::around(point, toFixed(kClearance)), [&](WallId id, const Segment& wall) {
        isCramped |=
            !scene.topology().level().walls[id].isOpening() && distance(point, wall.nearest(point)) < kClearance;
    });
    if (isCramped) return std::nullopt;
    const Vector3 eye = lifted(point, std::min(floor + Camera::kEyeHeight, ceiling - kClearance));
    const std::optional<Hit> cover = pick(scene, {eye, target - eye}, [](const Prop&) { return false; });
    return cover && cover->distance < 1 ? std::nullopt : std::optional(eye);
}

}  // namespace

std::optional<Camera> standingBefore(const Scene& scene, const Item& item, Camera camera) {
    constexpr int kBearings = 16;
    const std::vector<Sight> sights = sightsOf(scene, item);
    for (const double share : {1.0, 0.6, 0.35, 0.15}) {
        for (const Sight& sight : sights) {
            for (int i = 0; i < kBearings; ++i) {
                // Straight in front first, and then further round to either side in turn.
                const int aside = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
                const Point point = pointToward(planPoint(sight.target), sight.bearing + aside * 360.0 / kBearings,
                                                sight.distance * share);
                const bool isBehindWall = item.wall() && std::abs(aside) >= kBearings / 4 - 1;
                const std::optional<Vector3> eye = isBehindWall ? std::nullopt : eyeAt(scene, point, sight.target);
                if (!eye) continue;
                const Vector3 way = sight.target - *eye;
                camera.position = *eye;
                camera.yaw = Segment{point, planPoint(sight.target)}.angle();
                camera.pitch = std::atan2(way.z(), way.head<2>().norm()) * 180 / std::numbers::pi;
                return camera;
            }
        }
    }
    return std::nullopt;
}

double groundAt(const Scene& scene, Point point) {
    const Topology& topology = scene.topology();
    const SectorId sector = topology.sectorAt(point);
    const std::optional<Span> span =
        sector ? spanUnder(topology, point, planCeilingOf(topology.level(), sector, scene.storey())) : std::nullopt;
    // ZDoom's 3D floors are as often beams and lamps, so they count only on a storey that has been chosen.
    const bool isUpstairs = span && span->slab && (scene.storey() || topology.level().isSlab(span->slab));
    return isUpstairs ? span->floor : groundUnder(topology, point);
}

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
        const std::optional<Span> span = spanUnder(scene.topology(), at, camera.position.z());
        if (span) return std::optional(std::pair(span->floor, span->ceiling));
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
