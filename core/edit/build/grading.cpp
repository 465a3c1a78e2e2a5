#include "core/edit/build/grading.h"

#include <set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/geometry/shapes.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"
#include "core/topology/topology.h"

namespace merlon {
namespace {

/// The sectors from end to end when each touches only the next, else as they are.
std::vector<SectorId> inRowOrder(const Level& level, const std::vector<SectorId>& sectors) {
    std::map<SectorId, std::set<SectorId>> neighbours;
    for (const SectorId id : sectors) neighbours[id] = {};
    for (const WallSide side : sidesOf(level, sectors)) {
        const SectorId across = level.sectorOn(side.other());
        if (across != level.sectorOn(side) && neighbours.contains(across))
            neighbours[level.sectorOn(side)].insert(across);
    }
    const auto end =
        std::find_if(sectors.begin(), sectors.end(), [&](SectorId id) { return neighbours[id].size() == 1; });
    if (end == sectors.end()) return sectors;
    std::vector<SectorId> row{*end};
    while (neighbours[row.back()].size() == 1) {
        const SectorId next = *neighbours[row.back()].begin();
        neighbours[next].erase(row.back());
        row.push_back(next);
    }
    return row.size() == sectors.size() ? row : sectors;
}

Result<Topology> changeFlats(const Topology& before, const std::vector<Item>& flats,
                             const std::function<void(Flat&, FlatKind)>& change) {
    const Selection chosen(flats);
    for (const Item& flat : flats) {
        if (before.slopes().isDerived(flat.sector(), flat.flat().value_or(FlatKind::Floor))) {
            return Error{
                tr("the slope of sector %1 comes from a wall's action or from vertex heights; change those instead",
                   flat.sector().value)};
        }
    }
    return changeSectors(before, chosen.sectors(), [&](SectorId id, Sector& sector) {
        for (const FlatKind kind : kFlatKinds) {
            if (chosen.covers({id, kind})) change(sector.flat(kind), kind);
        }
    });
}

/// The sectors' corner that is farthest to the right of the edge.
Point farCorner(const Level& level, const std::vector<SectorId>& sectors, const Segment& edge) {
    Point far = edge.from;
    for (const WallSide side : sidesOf(level, groundOf(level, sectors))) {
        if (leftOf(edge, level.segment(side).from) < leftOf(edge, far)) far = level.segment(side).from;
    }
    return far;
}

std::optional<Plane> rampOf(const Topology& topology, std::vector<SectorId> sectors, FlatKind kind) {
    const Level& level = topology.level();
    const double own = level.sectors[sectors[0]].flat(kind).height;
    const Sector& first = level.sectors[sectors[0]];
    // A slab's top leads to the floors beside it, and its underside keeps its distance.
    const auto heightBeyond = [&](WallSide side) {
        const Segment edge = level.segment(side);
        if (!first.slab) return heightOf(topology, level.sectorOn(side.other()), kind, edge.middle());
        const std::optional<Span> span =
            spanUnder(topology, pointToward(edge.middle(), edge.angle() + 90, 1), first.ceiling.height + 1);
        return span ? span->floor + own - first.ceiling.height : own;
    };
    sectors = groundOf(level, sectors);
    std::vector<std::pair<double, Segment>> exits;
    for (const WallSide side : sidesOf(level, sectors)) {
        const SectorId across = level.sectorOn(side.other());
        if (!across || containsSorted(sectors, across)) continue;
        exits.emplace_back(heightBeyond(side), level.segment(side));
    }
    if (exits.empty()) return std::nullopt;
    std::stable_sort(exits.begin(), exits.end(),
                     [](const auto& a, const auto& b) { return a.second.length() > b.second.length(); });
    const auto lower = [](const auto& a, const auto& b) { return a.first < b.first; };
    const double low = std::min_element(exits.begin(), exits.end(), lower)->first;
    const auto [high, edge] = *std::max_element(exits.begin(), exits.end(), lower);
    // A ramp against a ledge has the low floor on three sides, so it is the high edge that gives its direction.
    const Point far = farCorner(level, sectors, edge);
    if (low == high && low == own) return std::nullopt;
    return planeThrough({edge.from, edge.to, far}, {high, high, low == high ? own : low});
}

}  // namespace

Result<Topology> gradeSectors(const Topology& before, const std::vector<SectorId>& sectors, Graded what) {
    if (sectors.size() < 3) return Error{tr("a gradient needs three or more sectors")};
    const std::vector<SectorId> row = inRowOrder(before.level(), sectors);
    const FlatKind kind = what == Graded::Ceiling ? FlatKind::Ceiling : FlatKind::Floor;
    const auto valueOf = [&](SectorId id) {
        const Sector& sector = before.level().sectors[id];
        return what == Graded::Light ? sector.light : sector.flat(kind).height;
    };
    double step = 0;
    return changeSectors(before, {row.begin() + 1, row.end() - 1}, [&](Sector& sector) {
        const double value = std::round(
            std::lerp(valueOf(row.front()), valueOf(row.back()), ++step / static_cast<double>(row.size() - 1)));
        if (what == Graded::Light) {
            sector.light = static_cast<int>(value);
        } else {
            sector.flat(kind).moveTo(value);
        }
    });
}

Result<Topology> slopeFlats(const Topology& before, const std::vector<Item>& flats, const Plane& plane) {
    constexpr double kSteepest = 1000;
    const double gradient = std::hypot(plane.a, plane.b) / std::abs(plane.c);
    if (!(gradient <= kSteepest)) return Error{tr("a slope may rise at most %1 units in 1", kSteepest)};
    const std::vector<WallSide> sides = sidesOf(before.level(), groundOf(before.level(), Selection(flats).sectors()));
    const Point somewhere = sides.empty() ? Point() : before.level().segment(sides[0]).from;
    return changeFlats(before, flats, [&](Flat& flat, FlatKind kind) {
        flat.slope = plane.facing(kind == FlatKind::Floor);
        if (gradient < 1e-7) flat = {std::round(plane.heightAt(somewhere) * 1024) / 1024, flat.texture};
    });
}

Result<Topology> levelFlats(const Topology& before, const std::vector<Item>& flats) {
    return changeFlats(before, flats, [](Flat& flat, FlatKind) { flat.slope.reset(); });
}

Result<Topology> rampFlats(const Topology& before, const std::vector<Item>& flats) {
    Result<Topology> after = before;
    for (const FlatKind kind : kFlatKinds) {
        std::vector<Item> alike;
        std::copy_if(flats.begin(), flats.end(), std::back_inserter(alike),
                     [&](const Item& flat) { return flat.flat() == kind; });
        if (alike.empty() || !after) continue;
        const std::optional<Plane> plane = rampOf(before, Selection(alike).sectors(), kind);
        if (!plane) return Error{tr("a ramp needs a neighbour that is higher or lower")};
        after = slopeFlats(*after, alike, *plane);
    }
    return after;
}

Result<Topology> tiltFlat(const Topology& before, const Item& flat, const Segment& edge, double by) {
    if (by == 0) return before;
    const Plane old = before.level().sectors[flat.sector()].flat(flat.flat().value_or(FlatKind::Floor)).plane();
    const std::vector<SectorId> hosts = hostsOf(before, {flat.sector()});
    const Point far = farCorner(before.level(), hosts.empty() ? std::vector{flat.sector()} : hosts, edge);
    const auto plane = planeThrough({edge.from, edge.to, far},
                                    {old.heightAt(edge.from) + by, old.heightAt(edge.to) + by, old.heightAt(far)});
    if (!plane) return Error{tr("the sector has no depth behind that edge")};
    return slopeFlats(before, {flat}, *plane);
}

}  // namespace merlon
