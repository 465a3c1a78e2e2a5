#include "core/sim/lamp_shadows.h"

#include <utility>

namespace merlon::sim {
namespace {

/// A lamp that lies on its floor or touches its ceiling would otherwise be in its own shadow.
std::array<float, 3> shadowOriginOf(const CarriedLamp& lamp, const CollisionWorld& space) {
    constexpr double kClearance = 2;
    const auto [x, y, z] = lamp.position;
    const CollisionWorld::Span span = space.spanAt(space.sectorAt(x, y), x, y, z + kClearance);
    const double height = std::max(span.floor.z + kClearance, std::min<double>(z, span.ceiling - kClearance));
    return {x, y, static_cast<float>(height)};
}

}  // namespace

void LampShadows::traceOldest(const std::vector<NumberedLamp>& lamps, const CollisionWorld& space,
                              const Screens& screens, std::int32_t tic) {
    // A door may have moved beside a lamp that has not.
    constexpr std::int32_t kTicsAtRest = 6;
    std::vector<std::pair<std::int32_t, const NumberedLamp*>> due;
    for (const NumberedLamp& lamp : lamps) {
        if (lamp.overBaked == 0) continue;
        const auto known = maps_.find(lamp.number);
        if (known == maps_.end()) {
            due.emplace_back(kNone, &lamp);
        } else if (known->second.origin != shadowOriginOf(lamp, space) || tic - known->second.tic >= kTicsAtRest) {
            due.emplace_back(known->second.tic, &lamp);
        }
    }
    std::sort(due.begin(), due.end());
    if (due.size() > kMostTracedInATic) due.resize(kMostTracedInATic);
    if (due.empty()) return;
    const std::vector<Screen> models = screens();
    std::size_t tries = 0;
    for (const auto& [since, lamp] : due) {
        const std::array<float, 3> origin = shadowOriginOf(*lamp, space);
        ShadowCube cube({origin[0], origin[1], origin[2]}, lamp->range, space);
        tries += cube.addShadowsOf(models, lamp->number, kMostTriesForAMap);
        maps_[lamp->number] = {origin, tic, cube.entries()};
        if (tries >= kTriesThatEndATic) break;
    }
}

void LampShadows::update(std::vector<NumberedLamp>& lamps, const CollisionWorld& space, const Screens& screens,
                         std::int32_t tic, std::size_t firstEntry) {
    std::erase_if(maps_, [&](const auto& entry) {
        const auto wantsIt = [&](const NumberedLamp& lamp) { return lamp.number == entry.first && lamp.overBaked > 0; };
        // A game that has been begun again goes back in time.
        return entry.second.tic > tic || std::none_of(lamps.begin(), lamps.end(), wantsIt);
    });
    if (std::exchange(tracedIn_, tic) != tic) traceOldest(lamps, space, screens, tic);

    entries_.clear();
    for (NumberedLamp& lamp : lamps) {
        const auto known = maps_.find(lamp.number);
        if (known == maps_.end()) {
            // It waits a moment for its map, rather than shine through walls.
            lamp.overBaked = 0;
            continue;
        }
        lamp.shadowOrigin = known->second.origin;
        lamp.shadowMap = static_cast<float>(firstEntry + entries_.size());
        entries_.insert(entries_.end(), known->second.entries.begin(), known->second.entries.end());
    }
}

}  // namespace merlon::sim
