#include "core/edit/slabs/slab_moves.h"

#include <algorithm>

#include "core/base/sorted.h"
#include "core/edit/build/carry.h"

namespace merlon {

std::vector<SectorId> slabsGoingWith(Level& level, const std::vector<SectorId>& sectors,
                                     const std::function<bool(const Sector&)>& differs) {
    std::vector<SectorId> listed;
    for (const SectorId id : sectors)
        listed.insert(listed.end(), level.sectors[id].slabs->begin(), level.sectors[id].slabs->end());
    sortUnique(listed);
    std::vector<SectorId> going;
    for (const SectorId slab : listed) {
        std::vector<SectorId> hosts = level.sectorsListing({slab});
        if (std::erase_if(hosts, [&](SectorId id) { return !containsSorted(sectors, id); }) == 0) {
            going.push_back(slab);
        } else if (differs(level.sectors[slab])) {
            going.push_back(level.sectors.add(level.sectors[slab]));
            for (const SectorId host : hosts) {
                std::vector<SectorId> own = *level.sectors[host].slabs;
                std::erase(own, slab);
                own.push_back(going.back());
                level.sectors.edit(host).slabs = std::move(own);
            }
        }
    }
    return going;
}

LooseSlab looseSlabOf(const Topology& topology, SectorId slab) {
    return {topology.level().sectors[slab], shapeOf(topology, topology.level().sectorsListing({slab}))};
}

Result<Topology> moveSlabs(const Topology& before, const std::vector<SectorId>& slabs, const Similarity& by,
                           const GameFacts* lock) {
    if (slabs.empty()) return before;
    Result<Topology> after = takeSlabsOut(before, before.level().sectorsListing(slabs),
                                          [&](SectorId id) { return std::ranges::count(slabs, id) > 0; });
    for (const SectorId id : slabs) {
        if (!after) break;
        LooseSlab loose = looseSlabOf(before, id);
        carry(loose.record, by, lock);
        for (std::vector<Point>& ring : loose.shape) {
            for (Point& corner : ring) corner = by(corner);
            if (by.mirrored) std::reverse(ring.begin(), ring.end());
        }
        const Result<Laid> laid = laySlab(*after, loose.shape, loose.record, id);
        after = laid ? Result<Topology>(laid->topology) : laid.error();
    }
    return after;
}

}  // namespace merlon
