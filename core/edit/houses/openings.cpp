#include "core/edit/houses/openings.h"

#include <algorithm>
#include <cmath>

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/houses/houses.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/slabs/slab_movers.h"
#include "core/edit/texture/texturing.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

constexpr int kThickest = 64;

/// The open span that has that height in it.
std::optional<Span> openSpanAt(const Topology& topology, Point point, double height) {
    const std::optional<Span> span = spanUnder(topology, point, height);
    return span && span->floor <= height && height < span->ceiling ? span : std::nullopt;
}

/// The floor of the storey that has that height in it, also where a stairwell leaves that floor out.
double storeyIn(const Topology& topology, Point point, const Span& span, double height) {
    const Sector& sector = topology.level().sectors[topology.sectorAt(point)];
    const bool isWell =
        sector.house != 0 && span.ceiling < sector.ceiling.height && span.ceiling - span.floor > kStoreyHeight;
    const double above = span.ceiling + kSlabThickness;
    return isWell ? above - kStoreyHeight * std::ceil((above - height) / kStoreyHeight) : std::round(span.floor);
}

std::optional<Embrasure> embrasureBehind(const Topology& topology, const Segment& face, double height, Opening kind) {
    constexpr double kSill = 40;
    constexpr double kHead = 96;
    const bool isWindow = kind == Opening::Window || kind == Opening::Hole;
    Embrasure place{.face = face};
    std::optional<double> floor;
    double ceiling = kHeightRange;
    for (const double share : {0.5, 0.02, 0.26, 0.74, 0.98}) {
        const auto pointIn = [&](double depth) {
            return pointToward(pointAlong(face, share), face.angle() - 90, depth);
        };
        const auto spanIn = [&](double depth) { return openSpanAt(topology, pointIn(depth), height); };
        const std::optional<Span> front = spanIn(-1.5);
        int depth = 2;
        // The walls of a round house fall away on either side.
        while (share != 0.5 && depth < 8 && spanIn(depth - 0.5)) ++depth;
        if (!front || spanIn(depth - 0.5)) return std::nullopt;
        while (depth <= kThickest && !spanIn(depth + 0.5)) ++depth;
        const std::optional<Span> behind = spanIn(depth + 0.5);
        if (!behind || (share != 0.5 && depth > place.depth + 8)) return std::nullopt;
        place.depth = std::max<double>(place.depth, depth);
        if (!floor) floor = std::round(std::max(front->floor, behind->floor));
        if (isWindow && share == 0.5) {
            floor = std::max({*floor, storeyIn(topology, pointIn(-1.5), *front, height),
                              storeyIn(topology, pointIn(depth + 0.5), *behind, height)});
        }
        ceiling = std::min({ceiling, front->ceiling, behind->ceiling});
    }
    place.bottom = *floor + (isWindow ? kSill : 0);
    place.top = std::min(*floor + kHead, ceiling);
    return place.top - place.bottom >= kSlabThickness ? std::optional(place) : std::nullopt;
}

Result<Topology> cutThrough(const Topology& before, const Embrasure& place) {
    const std::vector<Point> strip = stripBeside(place.face, 0, place.depth);
    const bool isRock = !before.sectorAt(Box::of(strip[0], strip[2]).centre());
    // Solid space is opened by drawing in it.
    const Result<Topology> dug = isRock ? drawWalls(before, {.points = strip, .closed = true}) : before;
    const Result<Outlined> cut = dug ? outline(*dug, {strip}) : dug.error();
    if (!cut) return cut.error();
    if (isRock) {
        return changeSectors(cut->topology, cut->sectors, [&](Sector& sector) {
            sector.floor = {place.bottom, sector.floor.texture};
            sector.ceiling = {place.top, sector.ceiling.isSky() ? sector.floor.texture : sector.ceiling.texture};
        });
    }
    // Where the strip reaches a little way into the rooms on either side, those stay as they are.
    std::vector<SectorId> masonry;
    for (const Area* area : areasOf(cut->topology, cut->sectors)) {
        const std::optional<Point> inside = innerPoint(outlinesOf(area->rings));
        if (inside && !openSpanAt(cut->topology, *inside, (place.bottom + place.top) / 2))
            masonry.push_back(area->sector);
    }
    Result<Topology> carved = carve(cut->topology, masonry, place.bottom, place.top);
    if (!carved) return carved;
    std::vector<WallId> drawn = Changes::between(before.level(), carved->level()).walls;
    std::erase_if(drawn, [&](WallId id) { return before.level().walls.contains(id); });
    return withoutNeedlessWalls(*carved, std::move(drawn));
}

}  // namespace

std::optional<Embrasure> embrasureAt(const Topology& topology, WallSide side, Point near, double height, Opening kind) {
    const Segment wall = topology.level().segment(side.other());
    if (wall.from == wall.to) return std::nullopt;
    // On the grid along the wall's line, so that the openings of several storeys line up.
    const Point way = pointToward({}, wall.angle(), 1);
    const auto along = [&](Point point) {
        return toUnits(point.x) * toUnits(way.x) + toUnits(point.y) * toUnits(way.y);
    };
    const double wanted = stepped(along(wall.nearest(near)), 16) - along(wall.from);
    for (const double width : {64, 48}) {
        for (const double aside : {0, 16, -16, 8, -8, 32, -32, 48, -48, 64, -64}) {
            const Segment face{pointToward(wall.from, wall.angle(), wanted + aside - width / 2),
                               pointToward(wall.from, wall.angle(), wanted + aside + width / 2)};
            if (const std::optional<Embrasure> found = embrasureBehind(topology, face, height, kind)) return found;
        }
    }
    return std::nullopt;
}

Result<Topology> cutOpening(const Topology& before, WallSide side, Point near, double height, Opening kind,
                            const GameFacts& facts) {
    const Level& level = before.level();
    if (level.walls[side.wall].closed && level.walls[side.wall].isOpening()) {
        const WallSide inner = level.sectors[level.sectorOn(side)].isRoofed() ? side : side.other();
        const Result<std::pair<Topology, House>> house = houseFor(before, {level.sectorOn(inner)});
        if (!house) return house.error();
        const WallSide now = nearestSide(house->first, level.segment(side).nearest(near));
        if (house->first.level().walls[now.wall].closed) return Error{tr("that wall has no thickness to cut through")};
        return cutOpening(house->first, now, near, height, kind, facts);
    }
    std::optional<Embrasure> place = embrasureAt(before, side, near, height, kind);
    if (!place) place = embrasureAt(before, side.other(), near, height, kind);
    if (!place) return Error{tr("there is no room for it there, in a wall that is at most %1 thick", kThickest)};

    Result<Topology> opened = cutThrough(before, *place);
    if (!opened || kind == Opening::Hole || kind == Opening::Doorway) return opened;
    const Result<Outlined> pane =
        outline(*opened, {stripBeside(place->face, place->depth / 2 - 2, place->depth / 2 + 2)});
    if (!pane) return pane.error();
    if (kind != Opening::Window)
        return hangDoor(pane->topology, pane->sectors, place->bottom, place->top, kind == Opening::Gate, facts);
    Sector glass = newSlab(level, Slab::Kind::Glass, place->bottom, place->top, facts);
    const TextureSize size = facts.sizeOf(glass.slab.value().edges, /*onFlat=*/false);
    setEdgePlacement(glass, {0, 0, fittingScale(place->face.length(), size.width),
                             fittingScale(place->top - place->bottom, size.height)});
    const Result<Laid> laid = addSlab(pane->topology, pane->sectors, std::move(glass));
    return laid ? Result<Topology>(laid->topology) : laid.error();
}

}  // namespace merlon
