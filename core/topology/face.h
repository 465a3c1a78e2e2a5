#pragma once

#include <vector>

#include "core/geometry/fill.h"
#include "core/topology/ring.h"

namespace merlon {

/// A connected piece of one sector's floor: an outer ring, then its holes.
struct Area {
    SectorId sector;
    std::vector<RingPtr> rings;

    [[nodiscard]] bool contains(Point point) const;
    bool operator==(const Area& other) const;
};

[[nodiscard]] std::vector<Outline> outlinesOf(const std::vector<RingPtr>& rings);

/// A connected piece of the plan between walls: part of a sector, a solid, or the outside.
struct Face {
    /// The outer ring, then the holes from west to east. The outside has no outer ring, and lists only those of
    /// its holes that name a sector, which is a defect.
    std::vector<RingPtr> rings;
    /// What the longest total of its sides names; none for a solid and for the outside.
    SectorId sector;
    /// Some of its sides name a sector and some do not: an outline is open.
    bool open = false;
    /// Its sides name more than one sector.
    bool disputed = false;
    /// Where there is floor. That is the face itself when it is in a sector; when it is open, it is whatever its
    /// sectors' sides enclose once their loose ends are joined.
    std::vector<Area> areas;

    Face() = default;
    /// `outer` is null for the outside.
    Face(const RingPtr& outer, std::vector<RingPtr> holes);

    [[nodiscard]] bool isOutside() const { return rings.empty() || !rings[0]->isOuter(); }
    [[nodiscard]] bool isSound() const { return !open && !disputed && (!isOutside() || rings.empty()); }
    /// In square map units; infinite for the outside.
    [[nodiscard]] double size() const;
    /// A point well inside. Not for the outside.
    [[nodiscard]] Point innerPoint() const;
    bool operator==(const Face& other) const;
};

/// A table of faces finds them by their sectors.
template <class Visit>
void eachKey(const Shared<Face>& face, const Visit& visit) {
    if (face->sector) visit(face->sector.value);
    for (const Area& area : face->areas) visit(area.sector.value);
}

/// Sums lengths by sector, "no sector" included.
class Ballot {
public:
    void add(SectorId sector, double length);
    [[nodiscard]] bool empty() const { return totals_.empty(); }
    /// A sector beats solid space on a tie, and a lower id beats a higher one.
    [[nodiscard]] SectorId winner() const;
    [[nodiscard]] const std::vector<std::pair<SectorId, double>>& totals() const { return totals_; }

private:
    std::vector<std::pair<SectorId, double>> totals_;
};

/// Counts every edge of the rings that has a wall.
[[nodiscard]] Ballot ballotOf(const std::vector<RingPtr>& rings);

}  // namespace merlon
