#pragma once

#include <optional>
#include <unordered_map>

#include "core/sim/collision.h"

namespace merlon::sim {

/// The ways to one place from all round it, for monsters. It spreads over a lattice that has a node for each storey,
/// and learns which steps can be taken as it first needs them, so sectors, slabs, terrain and tiles are all alike to
/// it.
class Trail {
public:
    explicit Trail(const CollisionWorld& space);

    /// Finds the ways to there anew.
    void layTo(const Vec& goal);
    /// A point some steps on along the shortest way from there; nothing where no way is known.
    [[nodiscard]] std::optional<Vec> nextFrom(const Vec& feet) const;

private:
    static constexpr std::int32_t kUntried = -2;

    struct Node {
        Vec at;
        /// East, north, west and south.
        std::array<std::int32_t, 4> neighbours{kUntried, kUntried, kUntried, kUntried};
        /// The next one at the same point of the plan.
        std::int32_t above = kNone;
        /// The search that last reached it, the node that it was reached from, and the steps to the goal.
        std::int32_t search = 0;
        std::int32_t onward = kNone;
        std::int32_t steps = 0;
    };

    [[nodiscard]] std::int32_t nodeAt(const Vec& point);
    /// `kNone` when a walker cannot get there from the point.
    [[nodiscard]] std::int32_t stepTo(const Vec& from, Vec to);
    /// Has the steps near each floor or ceiling that has moved tried again.
    void forgetMoved();

    const CollisionWorld& space_;
    Collider collider_;
    std::vector<Node> nodes_;
    std::unordered_map<std::int64_t, std::int32_t> firsts_;
    std::vector<std::array<double, 2>> knownShifts_;
    std::int32_t search_ = 0;
};

}  // namespace merlon::sim
