#pragma once

#include "core/topology/topology.h"

namespace merlon {

/// Brings a topology's cuts, rings and faces in line with its level and wall index.
///
/// The points of every wall that changed are *dirty*. Rings through a dirty point are cut there, their untouched
/// stretches are linked anew with the walls between dirty points, and holes near them are placed again.
class TopologyUpdate {
public:
    explicit TopologyUpdate(Topology& topology) : t_(topology) {}

    /// From nothing.
    void build();
    /// From the caches of `before`, which the topology must still hold.
    void follow(const Topology& before);

private:
    /// One piece of a wall between cuts, there and back.
    struct Piece {
        std::array<Point, 2> points;
        std::array<RingEdge, 2> edges;
    };

    [[nodiscard]] std::vector<WallId> changedWalls(const Topology& before) const;
    bool recut(WallId wall);
    void markDirty(const Topology& topology, WallId wall);
    [[nodiscard]] bool isDirty(Point point) const;
    template <class Keep>
    void addPieces(WallId wall, const Keep& keep);
    void cutRingsAtDirtyPoints();
    std::vector<FaceId> addLinkedRings();
    void placeHoles(std::vector<FaceId> holes);
    void rebuildFaces();

    Topology& t_;
    std::vector<Point> dirty_;
    Box dirtyBox_;
    std::vector<Piece> pieces_;
    std::vector<Chain> chains_;
    /// Rings taken out of the topology, kept alive for the chains that borrow from them.
    std::vector<RingPtr> removed_;
    std::vector<FaceId> staleFaces_;
    /// Holes that have just come to lie in the outside and name a sector.
    std::vector<RingPtr> strays_;
};

}  // namespace merlon
