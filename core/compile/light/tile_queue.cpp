#include "core/compile/light/tile_queue.h"

#include "core/base/checkpoints.h"

namespace merlon::bake {
namespace {

/// Whether a box that starts as `from` and travels that way can touch the other.
bool sweepsInto(const Bounds& from, const Vec& way, const Bounds& other) {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float least = other.low[axis] - from.high[axis];
        const float most = other.high[axis] - from.low[axis];
        if (way[axis] == 0) {
            if (least > 0 || most < 0) return false;
            continue;
        }
        enters = std::max(enters, std::min(least / way[axis], most / way[axis]));
        leaves = std::min(leaves, std::max(least / way[axis], most / way[axis]));
    }
    return enters <= leaves;
}

}  // namespace

void TileQueue::add(Tile& tile) {
    index_.insert(&tile, tile.bounds);
    bounds_.add(tile.bounds);
    ++count_;
    mark(tile);
}

void TileQueue::remove(Tile& tile) {
    index_.erase(&tile, tile.bounds);
    --count_;
    direct_.erase(&tile);
    gathering_.erase(&tile);
    markGathering(tile.bounds);
}

void TileQueue::move(Tile& tile, const Bounds& bounds) {
    index_.erase(&tile, std::exchange(tile.bounds, bounds));
    index_.insert(&tile, bounds);
    bounds_.add(bounds);
}

void TileQueue::mark(Tile& tile) {
    direct_.insert(&tile);
    gathering_.insert(&tile);
}

void TileQueue::markAll() { markNear(bounds_); }

void TileQueue::markNear(const Bounds& area) {
    index_.eachTouching(area, [&](Tile& tile) { mark(tile); });
}

void TileQueue::markLitBy(const Lamp& lamp) {
    if (direct_.size() == count_) return;
    index_.eachTouching(reachOf(lamp), [&](Tile& tile) {
        if (reaches(lamp, tile.bounds)) mark(tile);
    });
}

void TileQueue::markShadowsOf(const std::vector<Bounds>& changes, const Surroundings& around) {
    // Changes that overlap look at the same tiles again and again. This many looks cost far less than one bake.
    constexpr std::size_t kMostLooksAtATile = 256;
    std::size_t looks = 0;
    for (const Bounds& bounds : changes) {
        if (direct_.size() == count_) return;
        if (looks > kMostLooksAtATile * count_) return markAll();
        checkpoint();
        looks += markShadowOf(grown(bounds, 1), around);
    }
}

std::size_t TileQueue::markShadowOf(const Bounds& changed, const Surroundings& around) {
    std::size_t looks = 0;
    const auto markWithin = [&](const Bounds& area, const auto& isAffected) {
        index_.eachTouching(area, [&](Tile& tile) {
            ++looks;
            if (isAffected(tile)) mark(tile);
        });
    };
    markWithin(changed, [&](const Tile& tile) { return sweepsInto(tile.bounds, Vec::Zero(), changed); });
    markGathering(changed);
    around.lamps.eachTouching(changed, [&](const Lamp& lamp) {
        const Bounds widened = grown(changed, lamp.light.softness + 1);
        markWithin(reachOf(lamp), [&](const Tile& tile) {
            const Vec way = vecOf(lamp.light.position) - centreOf(tile.bounds).cast<float>();
            return reaches(lamp, tile.bounds) && sweepsInto(tile.bounds, way, widened);
        });
    });
    if (!around.settings.hasSun()) return looks;
    const Vec toSun = vecOf(around.settings.toSun);
    const float rise = toSun.z() - 2 * kSunRadius;
    const float length = rise > 0 ? std::clamp((changed.high[2] - bounds_.low[2]) / rise, 0.0F, kSunReach) : kSunReach;
    const Bounds widened = grown(changed, 2 * kSunRadius * length);
    Bounds shadow = widened;
    for (const Float3& corner : {widened.low, widened.high})
        shadow.add(floatsOf((vecOf(corner) - toSun * length).cast<double>()));
    markWithin(shadow, [&](const Tile& tile) { return sweepsInto(tile.bounds, toSun * length, widened); });
    return looks;
}

void TileQueue::markGathering(const Bounds& bounds) {
    if (gathering_.size() == count_) return;
    index_.eachTouching(grown(bounds, kGatherReach), [&](Tile& tile) { gathering_.insert(&tile); });
}

std::vector<Tile*> TileQueue::nearest(const Vec& eye, std::size_t most) const {
    std::vector<std::pair<float, Tile*>> ranked;
    for (Tile* tile : isAtDirectLight() ? direct_ : gathering_)
        ranked.emplace_back((centreOf(tile->bounds).cast<float>() - eye).squaredNorm(), tile);
    const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked.size()));
    std::partial_sort(ranked.begin(), end, ranked.end());
    std::vector<Tile*> tiles;
    for (auto each = ranked.begin(); each != end; ++each) tiles.push_back(each->second);
    return tiles;
}

}  // namespace merlon::bake
