#include "core/edit/build/stairs.h"

#include <numbers>

#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/slabs/slab_stairs.h"
#include "core/geometry/shapes.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/topology.h"

namespace merlon {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
constexpr double kLeastHeadroom = 64;

/// The sector just behind (-1) or ahead of (+1) the edge, and its floor there.
std::optional<std::pair<SectorId, double>> floorBeside(const Topology& topology, const Segment& edge, int way) {
    const SectorId sector = topology.sectorAt(pointToward(edge.middle(), edge.angle() + 90, 2 * way));
    if (!sector) return std::nullopt;
    return std::pair(sector, std::round(heightOf(topology, sector, FlatKind::Floor, edge.middle())));
}

}  // namespace

Stair Stair::toward(const Segment& foot, Point head, bool longWay) {
    Stair stair{(leftOf(foot, head) < 0) != longWay ? foot.reversed() : foot};
    const Segment chord{foot.middle(), head};
    const double aside = std::remainder(chord.angle() - stair.foot.angle() - 90, 360);
    const double half = aside * kHalfTurn / 180;
    if (std::abs(aside) < 1e-6) {
        stair.length = chord.length();
    } else if (std::abs(aside) < 179) {
        stair.turn = 2 * aside;
        stair.length = chord.length() * half / std::sin(half);
    }
    return stair;
}

Stair Stair::endingOn(const Segment& wall) const {
    constexpr double kMostBend = 25;
    Stair fitted = *this;
    fitted.turn += std::remainder(wall.angle() - foot.angle() - turn, 180);
    if (std::abs(fitted.turn) < 1e-6) fitted.turn = 0;
    // The head moves along a straight line as the stair is lengthened.
    const double start = leftOf(wall, foot.middle());
    const double end = leftOf(wall, fitted.edges().back().middle());
    const double stretch = start / (start - end);
    fitted.length *= stretch;
    return std::abs(fitted.turn - turn) <= kMostBend && stretch > 0.5 && stretch < 2 ? fitted : *this;
}

std::vector<Segment> Stair::edges() const {
    std::vector<Segment> all{foot};
    for (int i = 1; i <= steps; ++i) {
        const double share = static_cast<double>(i) / steps;
        const double half = share * turn * kHalfTurn / 360;
        const double reach = share * length * (half == 0 ? 1 : std::sin(half) / half);
        const Point middle = pointToward(foot.middle(), foot.angle() + 90 + share * turn / 2, reach);
        const Point arm = pointToward({}, foot.angle() + share * turn, foot.length() / 2);
        all.push_back({middle - arm, middle + arm});
    }
    return all;
}

Result<BuiltStair> buildStair(const Topology& before, const Stair& stair) {
    if (stair.steps < 1 || stair.steps > kMostPieces) return Error{tr("a stair has from 1 to %1 steps", kMostPieces)};
    if (stair.foot.length() < 2 || stair.length < 2.0 * stair.steps)
        return Error{tr("the stair is too small for its steps")};
    if (std::abs(stair.turn) * kHalfTurn / 180 * stair.foot.length() / 2 > stair.length + 1e-6) {
        return Error{tr("the stair turns too tightly for its width")};
    }
    if (stair.storey) return buildStairOfSlabs(before, stair);
    const std::vector<Segment> edges = stair.edges();
    const auto treadOf = [&](int step) {
        return std::vector{edges[step].from, edges[step + 1].from, edges[step + 1].to, edges[step].to};
    };

    auto start = floorBeside(before, edges.front(), -1);
    if (!start) start = floorBeside(before, edges.front(), 1);
    const auto end = floorBeside(before, edges.back(), 1);
    const double base = start ? start->second : 0;
    const bool meets = start && end && end->second != base;
    const double rise = stair.rise.value_or(meets ? (end->second - base) / stair.steps : 8);

    Result<Topology> after = before;
    for (int step = 0; step < stair.steps && after; ++step)
        after = drawWalls(*after, {.points = treadOf(step), .closed = true});
    if (!after) return after.error();
    std::map<FaceId, int> treads;
    std::vector<FaceId> faces;
    for (int step = 0; step < stair.steps; ++step) {
        for (const FaceId id : facesWithin(*after, treadOf(step))) {
            if (after->face(id).sector && treads.emplace(id, step).second) faces.push_back(id);
        }
    }
    const Topology drawn = separateFaces(*after, faces);
    std::vector<SectorId> sectors;
    std::map<SectorId, std::pair<int, bool>> roles;
    for (const FaceId id : faces) {
        const Point inside = after->face(id).innerPoint();
        sectors.push_back(drawn.sectorAt(inside));
        roles[sectors.back()] = {treads[id], !before.sectorAt(inside)};
    }
    const Sector model = start ? before.level().sectors[start->first] : before.level().defaultSector();
    const double headroom = std::max(kLeastHeadroom, model.ceiling.height - model.floor.height);
    after = changeSectors(drawn, sectors, [&](SectorId id, Sector& sector) {
        const auto [step, dug] = roles.at(id);
        if (drawn.level().terrainOf(id)) sector.floor.texture = drawn.level().settings->floorTexture;
        sector.terrain = {};
        sector.floor = {base + std::round(rise * (step + 1)), sector.floor.texture};
        const double least = sector.floor.height + kLeastHeadroom;
        if (dug && !sector.ceiling.isSky()) sector.ceiling.moveTo(sector.floor.height + headroom);
        if (sector.ceiling.height < least) sector.ceiling.moveTo(least);
    });
    if (!after) return after.error();
    return BuiltStair{*std::move(after), std::move(sectors), rise};
}

}  // namespace merlon
