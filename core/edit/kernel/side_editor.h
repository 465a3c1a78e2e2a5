#pragma once

#include <set>
#include <vector>

#include "core/level/level.h"

namespace merlon {

/// Changes wall sides in a level without disturbing other walls that share them, and clears up what falls out of
/// use. While it lives, the level's walls must gain and lose sides only through it.
class SideEditor {
public:
    explicit SideEditor(Level& level) : level_(level), firstNewWall_(level.walls.nextId()) {}

    /// The side, which must exist, made the wall's own. The reference is good until the next call.
    Side& edit(WallSide which);
    /// Gives the wall a new side in place of any that it had.
    void put(WallSide which, Side side);
    void remove(WallSide which);
    /// Moves the side, which must exist, into another sector.
    void setSector(WallSide which, SectorId sector);

    /// Erases each sector that lost its last side through this editor, and each slab that is left in no sector.
    void eraseAbandonedSectors();
    /// Has that look at this sector too.
    void mayBeAbandoned(SectorId sector) { bereft_.push_back(sector); }

private:
    [[nodiscard]] bool isShared(SideId side);

    Level& level_;
    WallId firstNewWall_;
    /// About how many walls the searches so far have gone through.
    std::size_t searched_ = 0;
    /// Sides that are known to be one wall's own, until the walls are counted.
    std::set<SideId> unshared_;
    /// Walls per side. They are counted only once an edit has turned out to be large.
    std::vector<std::uint32_t> users_;
    std::vector<SectorId> bereft_;
};

}  // namespace merlon
