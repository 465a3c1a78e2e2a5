#pragma once

#include <optional>
#include <unordered_map>

#include "core/sim/traces.h"

namespace merlon::sim {

/// The ways to one place from all round it, for monsters. It spreads over a lattice that has a node for each storey,
/// and learns which steps can be taken as it first needs them, so sectors, slabs, terrain and tiles are all alike to
/// it.
class Trail {
public:
    explicit Trail(const CollisionWorld& space);

    /// One that actors can call and ride.
    struct Lift {
        std::int32_t sector = 0;
        std::int32_t action = 0;
        /// The part that is stood on, and its heights at the two ends of its run.
        Part top = kFloor;
        double low = 0;
        double high = 0;
    };
    [[nodiscard]] const std::vector<Lift>& lifts() const { return lifts_; }

    /// Finds the ways to there anew. With a `start`, it looks no farther than that.
    void layTo(const Vec& goal, const std::optional<Vec>& start = {});
    /// A point some steps on along the shortest way from there; nothing where no way is known.
    [[nodiscard]] std::optional<Leg> nextFrom(const Vec& feet) const;
    /// The whole of that way, from its end; empty where none is known.
    [[nodiscard]] std::vector<Leg> routeFrom(const Vec& feet) const;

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
        /// The one that it takes to the node that it was reached from.
        std::int32_t lift = kNone;
    };

    [[nodiscard]] std::int32_t nodeAt(const Vec& point);
    /// `kNone` when a walker cannot get there from the point.
    [[nodiscard]] std::int32_t stepTo(const Vec& from, Vec to);
    /// Has the steps near each floor or ceiling that has moved tried again.
    void forgetMoved();
    void forgetWithin(const Vec& low, const Vec& high);
    [[nodiscard]] const Node* nodeUnder(const Vec& feet) const;
    /// Whether one can get on or off the lift from there, when it is at that height.
    [[nodiscard]] bool isStopOf(const Lift& lift, const Vec& point, double height);
    /// The nodes at the lift's other end, if the node is at one.
    [[nodiscard]] std::vector<std::int32_t> stopsBeyond(const Lift& lift, const Vec& point);

    const CollisionWorld& space_;
    Collider collider_;
    Tracer tracer_;
    std::vector<Node> nodes_;
    std::unordered_map<std::int64_t, std::int32_t> firsts_;
    std::vector<std::array<double, 2>> knownShifts_;
    /// The box round each moving solid.
    std::vector<std::array<Vec, 2>> knownSolids_;
    std::vector<Lift> lifts_;
    std::int32_t search_ = 0;
};

}  // namespace merlon::sim
