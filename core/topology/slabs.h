#pragma once

#include <optional>
#include <vector>

#include "core/level/selection.h"
#include "core/topology/topology.h"

// Slabs, and the open spans between them.

namespace merlon {

/// A slab as it lies in a sector: one of the level's own, or one of ZDoom's 3D floors.
struct SlabView {
    enum class Lighting : std::uint8_t { None, Inside, Below };

    /// The slab's record, or the control sector of a 3D floor.
    SectorId body;
    Slab::Kind kind = Slab::Kind::Solid;
    /// At 0 it is not drawn.
    double opacity = 1;
    Lighting lighting = Lighting::None;
    /// Which of the body's flats these two are. Some 3D floors have them the other way round, or one for both.
    FlatKind bottomFlat = FlatKind::Floor;
    FlatKind topFlat = FlatKind::Ceiling;
    Plane bottom;
    Plane top;
    /// The surface whose texture its edges show: the slab's own, or the middle of a control wall.
    Item edges = body;
    /// Or else they show this tier of each wall that it ends at.
    std::optional<Tier> borrowedTier;

    [[nodiscard]] bool blocks() const { return Slab{kind}.blocks(); }
    [[nodiscard]] bool holds(Point point, double height) const {
        return bottom.heightAt(point) <= height && height < top.heightAt(point);
    }
};

/// Empty for no sector.
[[nodiscard]] std::vector<SlabView> slabsIn(const Topology& topology, SectorId sector);
/// The sectors that these slabs, or the 3D floors of these control sectors, lie in. In id order.
[[nodiscard]] std::vector<SectorId> hostsOf(const Topology& topology, const std::vector<SectorId>& bodies);
/// The sectors, with those that it lies in in place of each of the level's own slabs. In id order.
[[nodiscard]] std::vector<SectorId> groundOf(const Level& level, std::vector<SectorId> sectors);

/// The one whose light is at that height; null for the sector's own.
[[nodiscard]] const SlabView* lightSourceAt(const std::vector<SlabView>& slabs, Point point, double height);

/// Open space from a floor up to a ceiling.
struct Span {
    double floor = 0;
    double ceiling = 0;
    /// The body whose top is that floor; none for the sector's own floor.
    SectorId slab;
};

/// Those at a point of the sector, from the lowest up. A sector that is shut has none.
[[nodiscard]] std::vector<Span> spansAt(const Topology& topology, SectorId sector, Point point);
/// The highest whose floor is not above that height, or else the lowest. Nothing in solid space.
[[nodiscard]] std::optional<Span> spanUnder(const Topology& topology, Point point, double height);

}  // namespace merlon
