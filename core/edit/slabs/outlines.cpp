#include "core/edit/slabs/outlines.h"

#include <algorithm>

#include "core/base/sorted.h"
#include "core/edit/build/reshape.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// A wall that has been cut is bent by as much as it takes to reach the lattice.
bool isAlmostOn(const Segment& chord, Point point) {
    return chord.from != chord.to && distance(point, chord.nearest(point)) < 0.75;
}

bool isNeedless(const Level& level, WallId id) {
    const Wall& wall = level.walls[id];
    return wall.isOpening() && (wall.flags & ~(kTwoSided | kLowerUnpegged)) == 0 && wall.action.special == 0 &&
           wall.tag == 0 && wall.extras.empty() && level.sides[wall.front].middle.empty() &&
           level.sides[wall.back].middle.empty() &&
           level.sectors[level.sides[wall.front].sector] == level.sectors[level.sides[wall.back].sector];
}

bool isNeedlessCorner(const Topology& topology, Point corner) {
    const Level& level = topology.level();
    const std::vector<WallId> walls = topology.walls().endingAt(corner);
    if (walls.size() != 2) return false;
    const bool firstLeads = level.segment(walls[0]).to == corner;
    const Segment in = level.segment(walls[firstLeads ? 0 : 1]);
    const Segment out = level.segment(walls[firstLeads ? 1 : 0]);
    const auto lookOf = [&](WallId id) {
        const Wall& wall = level.walls[id];
        std::vector<Name> textures;
        for (const SideId side : {wall.front, wall.back}) {
            if (side)
                textures.insert(textures.end(),
                                {level.sides[side].upper, level.sides[side].middle, level.sides[side].lower});
        }
        return std::tuple(wall.flags, wall.tag, wall.action, wall.closed, textures);
    };
    return in.to == out.from && isAlmostOn({in.from, out.to}, corner) && lookOf(walls[0]) == lookOf(walls[1]);
}

}  // namespace

Shape shapeOf(const Topology& topology, const std::vector<SectorId>& sectors) {
    Shape shape;
    for (const RingPtr& ring : borderOf(topology, sectors)) {
        std::vector<Point> corners = ring->points;
        for (std::size_t i = corners.size(); i-- > 0 && corners.size() > 3;) {
            const Segment chord{corners[(i + corners.size() - 1) % corners.size()], corners[(i + 1) % corners.size()]};
            if (isAlmostOn(chord, corners[i])) corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
        }
        shape.push_back(std::move(corners));
    }
    return shape;
}

bool isWithin(const Shape& shape, Point point) {
    int winding = 0;
    for (const std::vector<Point>& ring : shape) winding += windingNumber(ring, point);
    return winding != 0;
}

std::vector<Point> stripBeside(const Segment& edge, double from, double to) {
    const auto off = [&](Point end, double by) { return pointToward(end, edge.angle() - 90, by); };
    return {off(edge.from, from), off(edge.to, from), off(edge.to, to), off(edge.from, to)};
}

Result<Outlined> outline(const Topology& before, const Shape& shape) {
    const Result<Topology> after = drawRings(before, shape);
    if (!after) return after.error();

    std::vector<FaceId> faces;
    std::map<FaceId, int> windings;
    for (const std::vector<Point>& ring : shape) {
        for (const FaceId id : facesWithin(*after, ring)) {
            faces.push_back(id);
            windings[id] += windingNumber(ring, after->face(id).innerPoint());
        }
    }
    sortUnique(faces);
    std::vector<SectorId> dug;
    std::erase_if(faces, [&](FaceId id) {
        const Face& face = after->face(id);
        const bool wasSolid = !before.sectorAt(face.innerPoint()) && !before.level().sectors.contains(face.sector);
        if (face.sector && wasSolid) dug.push_back(face.sector);
        return !face.sector || wasSolid || windings[id] == 0;
    });
    Outlined made{separateFaces(*after, faces)};
    for (const FaceId id : faces) made.sectors.push_back(made.topology.sectorAt(after->face(id).innerPoint()));
    sortUnique(made.sectors);
    std::erase(made.sectors, SectorId());
    if (!dug.empty()) made.topology = deleteSectors(made.topology, dug);
    return made;
}

Result<Topology> withoutNeedlessWalls(const Topology& before, std::vector<WallId> walls) {
    const Level& level = before.level();
    sortUnique(walls);
    std::erase_if(walls, [&](WallId id) { return !level.walls.contains(id) || !isNeedless(level, id); });
    if (walls.empty()) return before;
    Result<Topology> after = deleteWalls(before, walls);
    for (const WallId id : walls) {
        for (const Point end : {level.segment(id).from, level.segment(id).to}) {
            if (after && isNeedlessCorner(*after, end)) after = deleteVertices(*after, {vertexAt(*after, end)});
        }
    }
    return after;
}

}  // namespace merlon
