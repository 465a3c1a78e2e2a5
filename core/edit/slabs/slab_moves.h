#pragma once

#include "core/edit/slabs/slabs.h"
#include "core/geometry/similarity.h"

namespace merlon {

/// The slabs of these sorted sectors, which are about to be moved. Each that lies in others too gets a copy for these
/// alone, where `differs` says that the move would change it.
[[nodiscard]] std::vector<SectorId> slabsGoingWith(Level& level, const std::vector<SectorId>& sectors,
                                                   const std::function<bool(const Sector&)>& differs);

/// A slab on its own, apart from any sectors.
struct LooseSlab {
    Sector record;
    Shape shape;
};

[[nodiscard]] LooseSlab looseSlabOf(const Topology& topology, SectorId slab);
/// Takes the slabs out of their sectors, and lays them where the move takes their shapes. They keep their ids.
[[nodiscard]] Result<Topology> moveSlabs(const Topology& before, const std::vector<SectorId>& slabs,
                                         const Similarity& by, const GameFacts* lock);

}  // namespace merlon
