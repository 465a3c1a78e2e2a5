#include "core/topology/sound.h"

#include <algorithm>

#include "core/base/sorted.h"
#include "core/topology/queries.h"

namespace merlon {

SoundSpread soundSpreadFrom(const Level& level, SectorId source) {
    SoundSpread spread;
    if (!level.sectors.contains(source)) return spread;
    const auto isOpen = [&](WallSide side) {
        const Sector& near = level.sectors[level.sectorOn(side)];
        const Sector& far = level.sectors[level.sectorOn(side.other())];
        const Wall& wall = level.walls[side.wall];
        return wall.has(kTwoSided) && !wall.closed &&
               std::min(near.ceiling.height, far.ceiling.height) > std::max(near.floor.height, far.floor.height);
    };
    const auto passesFreely = [&](WallSide side) { return isOpen(side) && !level.walls[side.wall].has(kBlocksSound); };

    std::vector<SectorId> seeds{source};
    for (const bool isMuffled : {false, true}) {
        const std::vector<SectorId> reached = connectedSectors(level, std::exchange(seeds, {}), passesFreely);
        for (const SectorId id : reached) spread.isMuffled.try_emplace(id, isMuffled);
        for (const WallSide side : sidesOf(level, reached)) {
            const SectorId beyond = level.sectorOn(side.other());
            if (!beyond || spread.isMuffled.contains(beyond)) continue;
            if (!isMuffled && isOpen(side)) seeds.push_back(beyond);
            spread.stops.push_back(side.wall);
        }
        sortUnique(seeds);
    }
    std::erase_if(spread.stops, [&](WallId id) {
        return spread.isMuffled.contains(level.sectorOn({id, Facing::Front})) &&
               spread.isMuffled.contains(level.sectorOn({id, Facing::Back}));
    });
    sortUnique(spread.stops);
    return spread;
}

}  // namespace merlon
