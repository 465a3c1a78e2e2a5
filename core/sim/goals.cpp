#include "core/sim/goals.h"

#include <optional>
#include <set>

namespace merlon::sim {
namespace {

std::int32_t frontOf(const CollisionWorld& space, const Action& action) {
    return action.wall == kNone ? kNone : space.world().walls[action.wall].front;
}

/// Nothing when no neighbour has such a height.
std::optional<double> amongNeighbours(const CollisionWorld& space, Action::Goal goal, std::int32_t sector) {
    const Part measured = goal >= Action::kLowestCeiling ? kCeiling : kFloor;
    const bool isAbove = goal == Action::kFloorAbove || goal == Action::kCeilingAbove;
    const bool isBelow = goal == Action::kFloorBelow || goal == Action::kCeilingBelow;
    const bool takesLowest = isAbove || goal == Action::kLowestFloor || goal == Action::kLowestCeiling;
    const double own = space.heightOf(sector, measured);
    std::optional<double> best;
    for (const std::int32_t index : space.openingsOf(sector)) {
        const Wall& wall = space.world().walls[index];
        const std::int32_t other = space.beyond(index, sector);
        const double height = space.world().sectors[other].field == kNone
                                  ? space.heightOf(other, measured)
                                  : space.heightAt(other, measured, (wall.x0 + wall.x1) / 2, (wall.y0 + wall.y1) / 2);
        if ((isAbove && height <= own) || (isBelow && height >= own)) continue;
        if (!best || (takesLowest ? height < *best : height > *best)) best = height;
    }
    return best;
}

/// Whether a stair goes on through that wall of the last of its steps.
bool isNextStep(const CollisionWorld& space, const Action& action, const std::vector<std::int32_t>& steps,
                std::int32_t wall) {
    const World& world = space.world();
    const Sector& next = world.sectors[space.beyond(wall, steps.back())];
    if (action.has(Action::kByEffects))
        return (world.effects[next.effect].traits & (steps.size() % 2 == 1 ? Effect::kOddStep : Effect::kEvenStep)) !=
               0;
    return world.walls[wall].front == steps.back() &&
           (action.has(Action::kAnyTexture) || next.textures[kFloor] == world.sectors[steps[0]].textures[kFloor]);
}

}  // namespace

double goalOf(const CollisionWorld& space, const Action& action, std::int32_t sector) {
    const Sector& own = space.world().sectors[sector];
    const double floor = space.heightOf(sector, kFloor);
    const double ceiling = space.heightOf(sector, kCeiling);
    const double here = space.heightOf(sector, action.part);
    switch (action.goal) {
        case Action::kHere:
            return here + action.by;
        case Action::kOwnFloor:
            return floor + action.by;
        case Action::kOwnCeiling:
            return ceiling + action.by;
        case Action::kMidway:
            return (floor + ceiling) / 2 + action.by;
        case Action::kZero:
            return action.by;
        case Action::kByTexture:
            return here + action.way * own.shortest[action.part];
        case Action::kFrontFloor: {
            const std::int32_t front = frontOf(space, action);
            return front == kNone ? here : space.heightOf(front, kFloor);
        }
        default:
            break;
    }
    if (own.travel > 0 && action.part == kFloor) {
        const bool goesDown = action.goal == Action::kLowestFloor || action.goal == Action::kFloorBelow ||
                              (action.goal == Action::kHighestFloor && action.way <= 0);
        return own.parts[kFloor].height - (goesDown ? own.travel - action.by : 0);
    }
    const std::optional<double> found = amongNeighbours(space, action.goal, sector);
    if (!found || (action.has(Action::kUnlessLevel) && *found == here)) return here;
    if (action.goal == Action::kLowestFloor) return std::min(*found, floor) + action.by;
    if (action.goal == Action::kLowestCeiling && action.part == kFloor && action.way > 0)
        return std::min(*found, ceiling) + action.by;
    return *found + action.by;
}

std::vector<std::int32_t> sectorsMovedBy(const CollisionWorld& space, const Action& action, std::int32_t sector) {
    std::vector<std::int32_t> moved{sector};
    if (action.kind == Action::kDonut && !space.openingsOf(sector).empty())
        moved.push_back(space.beyond(space.openingsOf(sector)[0], sector));
    if (action.kind != Action::kStairs) return moved;
    std::set<std::int32_t> seen{sector};
    for (std::size_t i = 0; i < moved.size(); ++i) {
        for (const std::int32_t wall : space.openingsOf(moved[i])) {
            const std::int32_t next = space.beyond(wall, moved[i]);
            if (!isNextStep(space, action, moved, wall) || !seen.insert(next).second) continue;
            moved.push_back(next);
            break;
        }
    }
    return moved;
}

std::int32_t outsideOfRing(const CollisionWorld& space, std::int32_t pillar, std::int32_t ring) {
    for (const std::int32_t wall : space.openingsOf(ring)) {
        if (space.beyond(wall, ring) != pillar) return space.beyond(wall, ring);
    }
    return kNone;
}

std::int32_t modelFor(const CollisionWorld& space, const Action& action, std::int32_t sector, double goal) {
    if ((static_cast<std::int32_t>(action.change) & Action::kFromNeighbour) == 0) return frontOf(space, action);
    Part measured = action.part;
    if (action.goal == Action::kLowestCeiling || action.goal == Action::kOwnCeiling) measured = kCeiling;
    if (action.goal == Action::kHighestFloor || action.goal == Action::kOwnFloor) measured = kFloor;
    for (const std::int32_t wall : space.openingsOf(sector)) {
        if (space.heightOf(space.beyond(wall, sector), measured) == goal) return space.beyond(wall, sector);
    }
    return kNone;
}

}  // namespace merlon::sim
