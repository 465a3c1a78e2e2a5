#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "core/topology/slabs.h"

namespace merlon {

/// A range of heights that the plan shows and edits.
struct Storey {
    /// That of most of its floors.
    double floor = 0;
    double low = -HUGE_VAL;
    double high = HUGE_VAL;

    bool operator==(const Storey&) const = default;
};

/// The ground, and then one for each height at which there is much to walk on. Empty for a level without such slabs.
[[nodiscard]] std::vector<Storey> storeysOf(const Topology& topology);

/// The plan leaves out the sector's slabs from this height up. Without a storey that is only what is overhead in a
/// house.
[[nodiscard]] double planCeilingOf(const Level& level, SectorId sector, const std::optional<Storey>& storey);
/// The highest slab that the plan shows at the point; nothing where it shows the floor.
[[nodiscard]] std::optional<SlabView> slabInPlan(const Topology& topology, Point point,
                                                 const std::optional<Storey>& storey);

/// Whether the wall only parts things on other storeys.
[[nodiscard]] bool isOffStorey(const Topology& topology, WallId wall, const std::optional<Storey>& storey);

enum class StoreyOrder : std::uint8_t { Below, Within, Above };
[[nodiscard]] StoreyOrder orderOf(const Topology& topology, ObjectId object, const std::optional<Storey>& storey);

}  // namespace merlon
