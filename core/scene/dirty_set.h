#pragma once

#include "core/topology/topology.h"

namespace merlon {

/// What may look or stand differently after a change, whether or not its own record has changed. Each list is in id
/// order, and has what is gone too. Working it out costs in proportion to the change.
struct DirtySet {
    DirtySet(const Topology& before, const Topology& after);
    /// The further sectors and walls have not changed themselves, but look otherwise.
    DirtySet(const Topology& before, const Topology& after, Changes between, const std::vector<SectorId>& moreSectors,
             const std::vector<WallId>& moreWalls);

    Changes changes;
    /// With those whose derived slopes or whose slabs differ.
    std::vector<SectorId> sectors;
    std::vector<FaceId> faces;
    /// New, gone or changed, or with a vertex that is.
    std::vector<WallId> movedWalls;
    /// Those, and the walls whose sides, sectors or ground have changed.
    std::vector<WallId> walls;
    /// Changed themselves, or now on another floor. Their descendants are not added.
    std::vector<ObjectId> objects;
    /// Around the terrain that has changed.
    Box ground;
};

/// Round those of the faces that the topology has, holes included.
[[nodiscard]] std::size_t edgesRound(const Topology& topology, const std::vector<FaceId>& faces);

/// Whether more than so many records or faces differ, or those faces have more than so many edges. Unlike a `DirtySet`,
/// it costs no more for a change that is larger still.
[[nodiscard]] bool isLargeChange(const Topology& before, const Topology& after, std::size_t mostRecords,
                                 std::size_t mostEdges);

}  // namespace merlon
