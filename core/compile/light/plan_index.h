#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "core/geometry/bounds.h"

namespace merlon::bake {

[[nodiscard]] inline Bounds grown(Bounds bounds, float by) {
    for (std::size_t axis = 0; axis < 3 && !bounds.empty(); ++axis) {
        bounds.low[axis] -= by;
        bounds.high[axis] += by;
    }
    return bounds;
}

/// Finds things of any size by where they lie in the plan. Each is in one cell of a grid whose cells are as large as
/// it.
template <class Thing>
class PlanIndex {
public:
    void insert(Thing* thing, const Bounds& bounds) { cellOf(bounds).emplace_back(thing, bounds); }
    /// With the bounds that it was inserted with.
    void erase(Thing* thing, const Bounds& bounds) {
        std::erase_if(cellOf(bounds), [&](const auto& entry) { return entry.first == thing; });
    }

    /// In no particular order.
    template <class Visit>
    void eachTouching(const Bounds& area, const Visit& visit) const {
        const auto visitAll = [&](const Cell& cell) {
            for (const auto& [thing, own] : cell) {
                if (own.low[0] <= area.high[0] && own.low[1] <= area.high[1] && own.high[0] >= area.low[0] &&
                    own.high[1] >= area.low[1])
                    visit(*thing);
            }
        };
        if (area.empty()) return;
        for (const auto& [side, grid] : grids_) {
            const std::int64_t west = along(area.low[0], side) - 1;
            const std::int64_t south = along(area.low[1], side) - 1;
            const std::int64_t east = along(area.high[0], side);
            const std::int64_t north = along(area.high[1], side);
            if ((east - west + 1) * (north - south + 1) > std::ssize(grid)) {
                for (const auto& [key, cell] : grid) visitAll(cell);
                continue;
            }
            for (std::int64_t y = south; y <= north; ++y) {
                for (std::int64_t x = west; x <= east; ++x) {
                    if (const auto cell = grid.find(keyOf(x, y)); cell != grid.end()) visitAll(cell->second);
                }
            }
        }
    }

private:
    using Cell = std::vector<std::pair<Thing*, Bounds>>;

    static std::int64_t along(float place, float side) {
        return static_cast<std::int64_t>(std::floor(std::clamp(place / side, -1e6F, 1e6F)));
    }
    static std::int64_t keyOf(std::int64_t x, std::int64_t y) { return y * 4'000'037 + x; }
    Cell& cellOf(const Bounds& bounds) {
        float side = 256;
        while (side < std::max(bounds.high[0] - bounds.low[0], bounds.high[1] - bounds.low[1])) side *= 2;
        return grids_[side][keyOf(along(bounds.low[0], side), along(bounds.low[1], side))];
    }

    std::map<float, std::unordered_map<std::int64_t, Cell>> grids_;
};

}  // namespace merlon::bake
