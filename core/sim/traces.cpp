#include "core/sim/traces.h"

namespace merlon::sim {
namespace {

constexpr double kNoHit = 2;

/// From where to where, between 0 and 1, something that changes evenly from one value to another is below 0.
std::pair<double, double> negativePart(const std::pair<double, double>& values) {
    const auto [start, end] = values;
    if (start >= 0 && end >= 0) return {kNoHit, -kNoHit};
    if (start < 0 && end < 0) return {0, 1};
    const double zero = start / (start - end);
    return start < 0 ? std::pair(0.0, zero) : std::pair(zero, 1.0);
}

}  // namespace

double meeting(const CollisionWorld::Triangle& triangle, const Vec& from, const Vec& way) {
    const auto& [a, b, c] = triangle;
    const Vec normal = (b - a).cross(c - a);
    const double approach = normal.dot(way);
    const double share = approach == 0 ? -1 : normal.dot(a - from) / approach;
    if (share < 0 || share > 1) return kNoHit;
    const Vec point = from + way * share;
    const auto isInside = [&](const Vec& start, const Vec& end) {
        return normal.dot((end - start).cross(point - start)) >= 0;
    };
    return isInside(a, b) && isInside(b, c) && isInside(c, a) ? share : kNoHit;
}

const std::vector<Tracer::Crossing>& Tracer::cross(const Vec& from, const Vec& to, std::int32_t stoppedBy) {
    stoppedBy_ = stoppedBy;
    crossings_.clear();
    double end = 1;
    space_.walls().along(from, to, [&](std::span<const std::uint32_t> walls, double left) {
        for (const std::uint32_t index : walls) {
            const Wall& wall = space_.world().walls[index];
            const double share = lineOf(wall).crossing(from, to);
            if (share < 0) continue;
            crossings_.push_back({share, static_cast<std::int32_t>(index)});
            if (stopsAll(wall)) end = std::min(end, share);
        }
        return left <= end;
    });
    std::erase_if(crossings_, [&](const Crossing& crossing) { return crossing.share > end; });
    std::sort(crossings_.begin(), crossings_.end());
    crossings_.erase(std::unique(crossings_.begin(), crossings_.end()), crossings_.end());
    return crossings_;
}

double Tracer::reachWithin(std::int32_t sector, const Vec& from, const Vec& to) const {
    // How far each end is above a surface.
    const auto above = [&](std::int32_t owner, Part part) {
        return std::pair(from.z - space_.heightAt(owner, part, from.x, from.y),
                         to.z - space_.heightAt(owner, part, to.x, to.y));
    };
    const auto under = [&](std::int32_t owner, Part part) {
        const auto [start, end] = above(owner, part);
        return std::pair(-start, -end);
    };
    double reach = negativePart(above(sector, kFloor)).first;
    if (sector != kNone) reach = std::min(reach, negativePart(under(sector, kCeiling)).first);
    for (const Slab& slab : space_.slabsIn(sector)) {
        if (slab.water != kNone) continue;
        const auto [sinks, surfaces] = negativePart(above(slab.body, slab.top));
        const auto [rises, drops] = negativePart(under(slab.body, slab.bottom));
        if (std::max(sinks, rises) <= std::min(surfaces, drops)) reach = std::min(reach, std::max(sinks, rises));
    }
    return reach;
}

double Tracer::reachAmongSectors(const Vec& from, const Vec& to) const {
    const Vec way = to - from;
    std::int32_t sector = space_.sectorAt(from.x, from.y);
    double start = 0;
    for (std::size_t i = 0; i <= crossings_.size(); ++i) {
        const double end = i < crossings_.size() ? crossings_[i].share : 1;
        const Wall* wall = i < crossings_.size() ? &space_.world().walls[crossings_[i].wall] : nullptr;
        const bool isFromFront = wall && lineOf(*wall).sideOf(from) > 0;
        if (wall) sector = isFromFront ? wall->front : wall->back;
        // Terrain is taken to be flat over a cell or so.
        const std::int32_t field = sector == kNone ? kNone : space_.world().sectors[sector].field;
        const double cells =
            field == kNone ? 0 : way.across() * (end - start) / space_.world().fields[field].frame.cell;
        const int pieces = 1 + static_cast<int>(std::min(cells, 256.0));
        const double length = (end - start) / pieces;
        for (int piece = 0; piece < pieces && length > 0; ++piece) {
            const double near = start + length * piece;
            const double met = reachWithin(sector, from + way * near, from + way * (near + length));
            if (met <= 1) return near + length * met;
        }
        if (!wall) break;
        if (stopsAll(*wall)) return end;
        sector = isFromFront ? wall->back : wall->front;
        start = end;
    }
    return kNoHit;
}

double Tracer::reachAmongSolids(const Vec& from, const Vec& to) const {
    double reach = kNoHit;
    if (space_.triangles().empty()) return reach;
    space_.solidsAlong(from, to, [&](std::span<const std::uint32_t> triangles, std::uint32_t first, double left) {
        for (const std::uint32_t index : triangles) {
            if (space_.isOpaque(first + index) || stoppedBy_ == Wall::kMissiles)
                reach = std::min(reach, meeting(space_.triangles()[first + index], from, to - from));
        }
        return left <= reach;
    });
    return reach;
}

double Tracer::reach(const Vec& from, const Vec& to, std::int32_t stoppedBy) {
    cross(from, to, stoppedBy);
    return std::min(reachAmongSectors(from, to), reachAmongSolids(from, to));
}

double Tracer::reachWithoutModels(const Vec& from, const Vec& to) {
    cross(from, to, 0);
    return reachAmongSectors(from, to);
}

std::optional<double> Tracer::sight(const Vec& eye, const Vec& feet, double height) {
    cross(eye, feet, Wall::kSight);
    if (!crossings_.empty() && stopsAll(space_.world().walls[crossings_.back().wall])) return std::nullopt;
    for (const double share : {0.55, 0.95, 0.1}) {
        const Vec point{feet.x, feet.y, feet.z + height * share};
        if (reachAmongSectors(eye, point) > 1 && reachAmongSolids(eye, point) > 1) return point.z;
    }
    return std::nullopt;
}

}  // namespace merlon::sim
