#include "core/scene/storeys.h"

#include <algorithm>
#include <map>

#include "core/base/checkpoints.h"
#include "core/topology/poses.h"

namespace merlon {

std::vector<Storey> storeysOf(const Topology& topology) {
    constexpr double kLeastApart = 64;
    constexpr double kSmallestFloor = 48 * 48;
    /// A storey starts this far under its floor.
    constexpr double kUnderfoot = 24;
    std::map<double, double> areas;
    for (const auto& [id, face] : topology.faces()) {
        checkpoint();
        if (!face->sector || slabsIn(topology, face->sector).empty()) continue;
        // The ceiling of a house ends its highest storey, even where a roof stands on it.
        for (const SectorId id : *topology.level().sectors[face->sector].slabs) {
            const Sector& slab = topology.level().sectors[id];
            if (slab.slab.value().shades && slab.slab->blocks() && !slab.ceiling.slope)
                areas[slab.ceiling.height] += face->size();
        }
        for (const Span& span : spansAt(topology, face->sector, face->rings[0]->box.centre())) {
            if (span.slab && topology.plane(span.slab, FlatKind::Ceiling).isLevel() &&
                span.ceiling - span.floor >= kLeastApart / 2)
                areas[span.floor] += face->size();
        }
    }
    std::vector<std::pair<double, double>> byArea(areas.begin(), areas.end());
    std::ranges::stable_sort(byArea, std::greater(), &std::pair<double, double>::second);
    std::vector<double> floors;
    for (const auto& [height, area] : byArea) {
        const auto isNear = [height = height](double other) { return std::abs(other - height) < kLeastApart; };
        if (area >= kSmallestFloor && std::ranges::none_of(floors, isNear)) floors.push_back(height);
    }
    if (floors.empty()) return {};
    std::ranges::sort(floors);
    std::vector<Storey> storeys{{.floor = -HUGE_VAL}};
    for (const double floor : floors) {
        storeys.back().high = floor - kUnderfoot;
        storeys.push_back({floor, floor - kUnderfoot});
    }
    return storeys;
}

double planCeilingOf(const Level& level, SectorId sector, const std::optional<Storey>& storey) {
    constexpr double kOverhead = 96;
    if (storey) return storey->high;
    return level.sectors[sector].house != 0 ? level.sectors[sector].floor.height + kOverhead : HUGE_VAL;
}

std::optional<SlabView> slabInPlan(const Topology& topology, Point point, const std::optional<Storey>& storey) {
    const SectorId sector = topology.sectorAt(point);
    std::optional<SlabView> shown;
    for (const SlabView& slab : slabsIn(topology, sector)) {
        const double top = slab.top.heightAt(point);
        const double beneath = shown ? shown->top.heightAt(point) : heightOf(topology, sector, FlatKind::Floor, point);
        const double limit = std::min(planCeilingOf(topology.level(), sector, storey),
                                      heightOf(topology, sector, FlatKind::Ceiling, point));
        if (slab.opacity > 0 && top > beneath && top < limit) shown = slab;
    }
    return shown;
}

bool isOffStorey(const Topology& topology, WallId wall, const std::optional<Storey>& storey) {
    const Level& level = topology.level();
    const SectorId front = level.sectorOn({wall, Facing::Front});
    const SectorId back = level.sectorOn({wall, Facing::Back});
    if (!front || !back || level.walls[wall].closed) return false;
    const bool partsSlabs = level.sectors[front].slabs != level.sectors[back].slabs;
    const bool isInAHouse = level.sectors[front].house != 0 && level.sectors[back].house != 0;
    if (storey ? !partsSlabs && level.sectors[front].slabs->empty() : !(partsSlabs && isInAHouse)) return false;

    const double lowestFloor = std::min(level.sectors[front].floor.height, level.sectors[back].floor.height);
    const Storey range = storey.value_or(
        Storey{.high = planCeilingOf(level, front, {}) - level.sectors[front].floor.height + lowestFloor});
    bool isUpstairs = true;
    const auto openHeightsIn = [&](SectorId sector) {
        std::vector<std::pair<double, double>> heights;
        for (const Span& span : spansAt(topology, sector, level.segment(wall).middle())) {
            if (span.ceiling <= range.low || span.floor >= range.high) continue;
            heights.emplace_back(std::max(span.floor, range.low), std::min(span.ceiling, range.high));
            isUpstairs &= bool(span.slab);
        }
        return heights;
    };
    const auto isWaterOnOneSide = [&](SectorId slab) {
        const Sector& own = level.sectors[slab];
        return !own.slab.value().blocks() && own.ceiling.height >= range.low && own.ceiling.height < range.high &&
               std::ranges::count(*level.sectors[front].slabs, slab) !=
                   std::ranges::count(*level.sectors[back].slabs, slab);
    };
    return openHeightsIn(front) == openHeightsIn(back) && (partsSlabs || isUpstairs) &&
           std::ranges::none_of(*level.sectors[front].slabs, isWaterOnOneSide) &&
           std::ranges::none_of(*level.sectors[back].slabs, isWaterOnOneSide);
}

StoreyOrder orderOf(const Topology& topology, ObjectId object, const std::optional<Storey>& storey) {
    const Level& level = topology.level();
    if (!storey) return StoreyOrder::Within;
    const Point at = level.objects[object].at;
    const double height = poseOf(topology, object).position.z();
    const std::optional<Span> span = spanUnder(topology, at, height + 1);
    // Hills are a part of the ground, however high.
    if (span && !span->slab && level.terrainOf(topology.sectorAt(at)))
        return std::isfinite(storey->low) ? StoreyOrder::Below : StoreyOrder::Within;
    const double floor = span ? span->floor : height;
    if (floor < storey->low) return StoreyOrder::Below;
    return floor < storey->high ? StoreyOrder::Within : StoreyOrder::Above;
}

}  // namespace merlon
