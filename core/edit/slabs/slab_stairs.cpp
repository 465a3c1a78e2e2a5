#include "core/edit/slabs/slab_stairs.h"

#include <cmath>

#include "core/edit/slabs/slabs.h"
#include "core/geometry/shapes.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// To the lowest floor above the base that lies beyond the head, or else to the highest below it.
double riseToMeet(const Topology& topology, const Segment& head, double base, int steps) {
    constexpr double kUsualRise = 16;
    const Point beyond = pointToward(head.middle(), head.angle() + 90, 2);
    const SectorId sector = topology.sectorAt(beyond);
    std::optional<double> goal;
    for (const Span& span : sector ? spansAt(topology, sector, beyond) : std::vector<Span>()) {
        if (std::abs(span.floor - base) > kUsualRise && (!goal || *goal < base)) goal = span.floor;
    }
    return goal ? (*goal - base) / steps : kUsualRise;
}

}  // namespace

Result<BuiltStair> buildStairOfSlabs(const Topology& before, const Stair& stair) {
    constexpr double kHeadroom = 88;
    const std::vector<Segment> edges = stair.edges();
    const Point behind = pointToward(edges[0].middle(), edges[0].angle() - 90, 2);
    const double storey = stair.storey.value_or(0);
    const double base = std::round(spanUnder(before, behind, storey + 1).value_or(Span{storey}).floor);
    const double rise = stair.rise.value_or(riseToMeet(before, edges.back(), base, stair.steps));
    const Settings& settings = *before.level().settings;

    BuiltStair built{before, {}, rise};
    for (int step = 0; step < stair.steps; ++step) {
        const double top = base + std::round(rise * (step + 1));
        const Result<Outlined> tread =
            outline(built.topology, {{edges[step].from, edges[step + 1].from, edges[step + 1].to, edges[step].to}});
        if (!tread) return tread.error();
        const Level& level = tread->topology.level();
        const Sector record{
            .floor = {top - std::max(kSlabThickness, std::ceil(std::abs(rise))), settings.ceilingTexture},
            .ceiling = {top, settings.floorTexture},
            .slab = Slab{.edges = settings.wallTexture}};
        const Result<Laid> laid = addSlab(tread->topology, tread->sectors, record);
        if (!laid) return laid.error();
        const Result<Topology> opened = takeSlabsOut(laid->topology, tread->sectors, [&](SectorId id) {
            return id != laid->slab && level.sectors[id].slab.value().blocks() &&
                   level.sectors[id].ceiling.height >= top && level.sectors[id].floor.height < top + kHeadroom;
        });
        if (!opened) return opened.error();
        built.topology = *opened;
        built.sectors.push_back(laid->slab);
    }
    return built;
}

}  // namespace merlon
