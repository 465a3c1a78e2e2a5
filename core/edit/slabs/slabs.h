#pragma once

#include <functional>
#include <vector>

#include "core/edit/slabs/outlines.h"
#include "core/game/game_facts.h"

// Edits that add and remove slabs. Their heights, slopes and textures change as any sector's do.

namespace merlon {

constexpr double kSlabThickness = 16;
/// From one floor of a house to the next.
constexpr double kStoreyHeight = 128;

/// With the textures and the opacity that suit its kind.
[[nodiscard]] Sector newSlab(const Level& level, Slab::Kind kind, double bottom, double top, const GameFacts& facts);
/// Makes it that kind. Its textures and opacity follow, unless they have been chosen.
void setSlabKind(Sector& slab, Slab::Kind kind, const Level& level, const GameFacts& facts);

/// A level, and a slab that has just been put into it.
struct Laid {
    Topology topology;
    SectorId slab;
};

/// Fails when there are no sectors, or its top is under its underside. With an `id` it takes that slab's place.
[[nodiscard]] Result<Laid> addSlab(const Topology& before, const std::vector<SectorId>& sectors, Sector slab,
                                   SectorId id = {});
[[nodiscard]] Result<Laid> laySlab(const Topology& before, const Shape& shape, Sector slab, SectorId id = {});

/// The slab that a shape calls for, when it is drawn on a floor at that height. Where it crosses something lower, that
/// is a bridge from one end to the other. Elsewhere it is a loft.
[[nodiscard]] Sector slabFor(const Topology& topology, const std::vector<Point>& outline, double height,
                             const GameFacts& facts);

/// Takes those slabs out of the sectors that `leaves` is true for. The walls that only they needed go too.
[[nodiscard]] Result<Topology> takeSlabsOut(const Topology& before, const std::vector<SectorId>& sectors,
                                            const std::function<bool(SectorId slab)>& leaves);
[[nodiscard]] Result<Topology> deleteSlabs(const Topology& before, std::vector<SectorId> slabs);
/// Cuts the shape out of each slab that has something between those heights there.
[[nodiscard]] Result<Topology> cutHole(const Topology& before, const Shape& shape, double bottom, double top);

/// Opens the sectors between those heights. A floor that is higher comes down, and what it had above them stays as a
/// slab. A solid slab is parted likewise.
[[nodiscard]] Result<Topology> carve(const Topology& before, const std::vector<SectorId>& sectors, double bottom,
                                     double top);

}  // namespace merlon
