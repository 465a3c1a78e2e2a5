#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/level/level.h"

namespace merlon {

/// How far the noise of a shot wakes monsters, by Doom's rule. It passes every opening that is not shut, and stops at
/// the second one that is flagged to block it.
struct SoundSpread {
    /// Each sector that it reaches, and whether it has had to pass a flagged wall to get there.
    std::map<SectorId, bool> isMuffled;
    /// The openings that it does not get through, in id order.
    std::vector<WallId> stops;
};

[[nodiscard]] SoundSpread soundSpreadFrom(const Level& level, SectorId source);

}  // namespace merlon
