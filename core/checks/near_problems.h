#pragma once

#include "core/checks/clearance.h"
#include "core/checks/problems.h"

namespace merlon {

/// The problems that depend only on their surroundings: defects, bare and inverted surfaces, and things without room.
/// They follow an edit at a cost in proportion to it, so they can follow a drag.
class NearProblems {
public:
    /// The definitions must outlive it.
    NearProblems(const Topology& topology, const Definitions& definitions);

    void update(const Topology& topology);
    [[nodiscard]] const Topology& topology() const { return topology_; }
    /// How many records have something wrong with them.
    [[nodiscard]] std::size_t size() const { return walls_.size() + faces_.size() + things_.size(); }
    /// With those of `findFarProblems`, and in order.
    [[nodiscard]] std::vector<Problem> listWith(std::vector<Problem> far) const;

private:
    struct OfWall {
        std::vector<Defect> defects;
        std::vector<Item> bare;
        /// The sides at whose start the floor is above the ceiling.
        std::vector<WallSide> inverted;
    };
    void check(WallId id);
    void check(FaceId id);
    void check(ObjectId id, const Clearance& room);

    Topology topology_;
    const Definitions* definitions_;
    // Only what has something wrong with it.
    std::map<WallId, OfWall> walls_;
    std::map<FaceId, std::vector<Defect>> faces_;
    std::map<ObjectId, Clearance::Trouble> things_;
};

/// All the others, which take a look at the whole level.
[[nodiscard]] std::vector<Problem> findFarProblems(const Topology& topology, const Assets& assets);

}  // namespace merlon
