#include "core/edit/houses/roofs.h"

#include <algorithm>
#include <cmath>

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/geometry/convex_cover.h"
#include "core/geometry/predicates.h"
#include "core/level/texture_placement.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// The height of a roof's edge.
constexpr double kFascia = 6;

/// One plane of a roof, which rises to the right of its eave.
struct Pitch {
    Segment eave;
    std::vector<Point> outline;
};

/// A convex roof is the lowest of the planes that rise from its eaves. Where such roofs overlap they run into one
/// another, which makes the valleys.
std::vector<Pitch> pitchesOver(const Shape& shape, Roof kind) {
    std::vector<Pitch> pitches;
    for (const std::vector<Point>& piece : convexCoverOf(shape)) {
        std::vector<Segment> eaves;
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Segment edge{piece[i], piece[(i + 1) % piece.size()]};
            if (edge.length() >= 1) eaves.push_back(edge);
        }
        if (eaves.empty()) continue;
        if (kind == Roof::Gabled) {
            const auto widthFrom = [&](const Segment& eave) {
                double width = 0;
                for (const Point corner : piece) width = std::max(width, -leftOf(eave, corner));
                return std::round(width);
            };
            const Segment first = *std::ranges::min_element(eaves, {}, widthFrom);
            const std::vector<Point> across = stripBeside(first, 0, widthFrom(first));
            eaves = {first, {across[2], across[3]}};
        }
        for (const Segment& eave : eaves) {
            std::vector<Point> part = piece;
            for (const Segment& other : eaves) {
                if (other != eave)
                    part = clippedBy(part, [&](Point at) { return leftOf(eave, at) - leftOf(other, at); });
            }
            if (!part.empty()) pitches.push_back({eave, std::move(part)});
        }
    }
    return pitches;
}

Name outerTextureOf(const Level& level, const House& house) {
    for (const WallSide side : sidesOf(level, house.sectors)) {
        const Side* outer = level.side(side.other());
        if (outer && level.sectors[outer->sector].house == 0 && !outer->lower.empty()) return outer->lower;
    }
    return level.settings->wallTexture;
}

/// Fills the space from the top of a house's walls up to a sloping sheet, in those of the sectors that are the house's.
Result<Topology> withGableUnder(const Topology& before, std::vector<SectorId> sectors, const Sector& sheet,
                                Name masonry) {
    std::erase_if(sectors, [&](SectorId id) { return before.level().sectors[id].house == 0; });
    if (sectors.empty()) return before;
    Sector gable{
        .floor = {sheet.floor.height, sheet.floor.texture}, .ceiling = sheet.floor, .slab = Slab{.edges = masonry}};
    gable.ceiling.slope = sheet.floor.plane().facing(/*up=*/false);
    const Result<Laid> laid = addSlab(before, sectors, std::move(gable));
    return laid ? Result<Topology>(laid->topology) : laid.error();
}

/// The highest floor just to the right of the edge's middle; far below anything in solid space.
double summitBeside(const Topology& topology, const Segment& edge) {
    const Point inside = pointToward(edge.middle(), edge.angle() - 90, 2);
    return std::round(spanUnder(topology, inside, kHeightRange).value_or(Span{-kHeightRange}).floor);
}

}  // namespace

Result<Topology> putRoof(const Topology& before, const std::vector<SectorId>& sectors, const RoofOptions& options,
                         const GameFacts& facts) {
    if (!(options.pitch > 0 && options.pitch <= 8) || !(options.eaves >= 0 && options.eaves <= 256))
        return Error{tr("a roof's pitch is above 0 and at most 8, and its eaves are from 0 to 256")};
    const Result<std::pair<Topology, House>> found = houseFor(before, sectors);
    if (!found) return found.error();
    const auto& [built, house] = *found;
    Shape shape = shapeOf(built, house.sectors);
    for (std::vector<Point>& ring : shape) ring = offsetOutline(ring, -options.eaves);
    std::erase_if(shape, [](const std::vector<Point>& ring) { return ring.size() < 3; });
    const Name timber = facts.textureFor("door-track", Name("WOODDARK"));
    Sector slab{.floor = {house.top, timber},
                .ceiling = {house.top + kFascia, facts.textureFor("roof", Name("ROOFTILE"))},
                .slab = Slab{.edges = timber}};
    const Name masonry = outerTextureOf(built.level(), house);

    std::vector<Pitch> pitches;
    if (options.kind == Roof::Gabled || options.kind == Roof::Hipped) pitches = pitchesOver(shape, options.kind);
    double ridge = 0;
    for (const Pitch& pitch : pitches) {
        for (const Point corner : pitch.outline) ridge = std::max(ridge, -leftOf(pitch.eave, corner) * options.pitch);
    }
    Result<Topology> after = withSkyAbove(built, house.sectors, house.top + ridge);
    if (after) after = deleteSlabs(*after, house.crown);
    const auto lay = [&](const Shape& part) {
        const Result<Outlined> cut = after ? outline(*after, part) : after.error();
        // A sliver may come to nothing on the lattice.
        if (cut && cut->sectors.empty()) return;
        const Result<Laid> laid = cut ? addSlab(cut->topology, cut->sectors, slab) : cut.error();
        after = laid ? Result<Topology>(laid->topology) : laid.error();
        if (after && slab.floor.slope) after = withGableUnder(*after, cut->sectors, slab, masonry);
    };
    if (options.kind == Roof::Flat) lay(shape);
    for (const auto& [eave, part] : pitches) {
        constexpr double kRun = 64;
        const double low = slab.ceiling.height;
        slab.ceiling.slope = planeThrough({eave.from, eave.to, pointToward(eave.from, eave.angle() - 90, kRun)},
                                          {low, low, low + kRun * options.pitch})
                                 .value()
                                 .facing(/*up=*/false);
        if (options.kind == Roof::Gabled) slab.floor.slope = slab.ceiling.slope->raised(-kFascia).facing(/*up=*/true);
        // The rows of tiles run along the eave.
        setPlacement(slab, FlatKind::Ceiling, {.rotation = tidy(std::remainder(180 - eave.angle(), 360))});
        lay({part});
    }
    return after;
}

std::vector<Segment> parapetsOf(const Topology& topology, const Selection& selection) {
    const Level& level = topology.level();
    std::vector<Segment> edges;
    for (const WallId id : selection.walls()) {
        const Segment edge = level.segment(id);
        edges.push_back(summitBeside(topology, edge) >= summitBeside(topology, edge.reversed()) ? edge
                                                                                                : edge.reversed());
    }
    const std::vector<SectorId> sectors = selection.sectors();
    if (sectors.empty()) return edges;
    const std::optional<House> house = houseAt(level, sectors[0]);
    for (const std::vector<Point>& ring : shapeOf(topology, house ? house->sectors : groundOf(level, sectors))) {
        if (doubleArea(ring) < 0) continue;
        for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
    return edges;
}

Result<Topology> addBattlements(const Topology& before, std::vector<Segment> edges) {
    // Too narrow for the player to fall through.
    constexpr double kGap = 24;
    constexpr double kMerlon = 40;
    // All the merlons that stand at one height are one slab.
    struct Course {
        Shape merlons;
        Name texture;
    };
    std::map<double, Course> courses;
    // A thin wall has room for one row, and a second from its other side would fill the gaps.
    std::ranges::stable_sort(edges, std::greater(), &Segment::length);
    std::vector<Shape> rows;
    for (const Segment& edge : edges) {
        const Point inside = pointToward(edge.middle(), edge.angle() - 90, kWallThickness / 2);
        if (std::ranges::any_of(rows, [&](const Shape& row) { return isWithin(row, inside); })) continue;
        const double foot = summitBeside(before, edge);
        if (edge.length() < kGap || foot <= summitBeside(before, edge.reversed())) continue;
        rows.push_back({stripBeside(edge, 0, kWallThickness)});
        const int count = std::max(1, static_cast<int>(std::lround((edge.length() + kGap) / (kMerlon + kGap))));
        const double stride = (edge.length() + kGap) / count;
        const WallSide face = nearestSide(before, pointToward(edge.middle(), edge.angle() + 90, 0.5));
        const Name texture = fittingTexture(before.level(), before.walls(), face, Tier::Lower);
        for (int i = 0; i < count; ++i) {
            // A wall with room for one alone has a gap at each end.
            const double inset = count == 1 ? kGap / 2 : 0;
            const Segment merlon{pointAlong(edge, (i * stride + inset) / edge.length()),
                                 pointAlong(edge, ((i + 1) * stride - kGap - inset) / edge.length())};
            if (merlon.length() < 2) continue;
            courses[foot].merlons.push_back(stripBeside(merlon, 0, kWallThickness));
            courses[foot].texture = texture;
        }
    }
    if (courses.empty()) return Error{tr("battlements go along the edge of something high that has room above it")};
    Topology after = before;
    for (const auto& [foot, course] : courses) {
        const Result<Laid> laid =
            laySlab(after, course.merlons,
                    {.floor = {foot, course.texture}, .ceiling = {foot + kMerlon, course.texture}, .slab = Slab()});
        if (!laid) return laid.error();
        after = laid->topology;
    }
    return after;
}

}  // namespace merlon
