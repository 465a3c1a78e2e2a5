#include "core/sim/trail.h"

#include <utility>

#include "core/sim/goals.h"

namespace merlon::sim {
namespace {

constexpr double kLattice = 32;
/// As many as an open square of 2,900 units a side has.
constexpr std::size_t kMostNodesSearched = 8192;

std::int64_t keyOf(const Vec& point) {
    return static_cast<std::int64_t>(point.x / kLattice) * (std::int64_t{1} << 32) +
           static_cast<std::int64_t>(point.y / kLattice);
}

std::array<Vec, 4> cornersRound(const Vec& point) {
    const double x = std::floor(point.x / kLattice) * kLattice;
    const double y = std::floor(point.y / kLattice) * kLattice;
    return {{{x, y}, {x + kLattice, y}, {x, y + kLattice}, {x + kLattice, y + kLattice}}};
}

constexpr double kHighestStep = 24;

/// How far the point is outside the box, east or north, whichever is more.
double gapToBox(const std::array<Vec, 2>& box, const Vec& point) {
    return std::max({box[0].x - point.x, point.x - box[1].x, box[0].y - point.y, point.y - box[1].y});
}

/// Those that a monster can use at their own edge. They must be at rest.
std::vector<Trail::Lift> liftsIn(const CollisionWorld& space) {
    const World& world = space.world();
    std::vector<Trail::Lift> lifts;
    for (std::int32_t i = 0; i < std::ssize(world.actions); ++i) {
        const Action& action = world.actions[i];
        if (action.kind != Action::kMove || action.part != kFloor || action.cycle != Action::kReturns ||
            !action.repeats || action.lock != kNone || action.wall == kNone || !(action.causes & Action::kMonsterUses))
            continue;
        const Wall& wall = world.walls[action.wall];
        for (const std::int32_t sector : world.targetsOf(action)) {
            const auto isKnown = [&](const Trail::Lift& lift) { return lift.sector == sector; };
            const double run = goalOf(space, action, sector) - space.heightOf(sector, kFloor);
            if (gapToBox(space.extentOf(sector), Vec{wall.x0 + wall.x1, wall.y0 + wall.y1} * 0.5) > 2 * kLattice ||
                std::abs(run) <= kHighestStep || std::any_of(lifts.begin(), lifts.end(), isKnown))
                continue;
            const Part top = world.sectors[sector].travel > 0 ? kCeiling : kFloor;
            const double rest = space.heightOf(sector, top);
            lifts.push_back({sector, i, top, rest + std::min(0.0, run), rest + std::max(0.0, run)});
        }
    }
    return lifts;
}

}  // namespace

Trail::Trail(const CollisionWorld& space)
    : space_(space),
      collider_(space),
      tracer_(space),
      knownShifts_(space.shifts),
      knownSolids_(space.movingSolids().size()),
      lifts_(liftsIn(space)) {
    // Slimmer than most monsters, so that the lattice has a line through any passage that they fit.
    collider_.become({.radius = 12, .height = 56, .step = kHighestStep}, Wall::kWalkers);
}

std::int32_t Trail::nodeAt(const Vec& point) {
    std::int32_t& first = firsts_.try_emplace(keyOf(point), kNone).first->second;
    for (std::int32_t at = first; at != kNone; at = nodes_[at].above) {
        if (std::abs(nodes_[at].at.z - point.z) < 1) return at;
    }
    nodes_.push_back({.at = point, .above = first});
    return first = static_cast<std::int32_t>(nodes_.size()) - 1;
}

std::int32_t Trail::stepTo(const Vec& from, Vec to) {
    Vec feet = from;
    for (const double share : {0.5, 1.0}) {
        const Vec next{from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, feet.z};
        const Placement placed = collider_.placeAt(feet, next, /*opensDoors=*/true);
        if (!placed.fits || feet.z - placed.stance.floor > kHighestStep) return kNone;
        feet = {next.x, next.y, placed.stance.floor};
    }
    to.z = feet.z;
    return nodeAt(to);
}

void Trail::forgetWithin(const Vec& low, const Vec& high) {
    for (Node& node : nodes_) {
        if (gapToBox({low, high}, node.at) < 2 * kLattice) node.neighbours.fill(kUntried);
    }
}

void Trail::forgetMoved() {
    for (std::size_t sector = 0; sector < knownShifts_.size(); ++sector) {
        if (std::exchange(knownShifts_[sector], space_.shifts[sector]) == space_.shifts[sector]) continue;
        const auto& [low, high] = space_.extentOf(static_cast<std::int32_t>(sector));
        forgetWithin(low, high);
    }
    for (std::size_t i = 0; i < knownSolids_.size(); ++i) {
        const std::array now{space_.movingSolids()[i].low, space_.movingSolids()[i].high};
        const std::array<Vec, 2> before = std::exchange(knownSolids_[i], now);
        if (before == now) continue;
        forgetWithin(before[0], before[1]);
        forgetWithin(now[0], now[1]);
    }
}

bool Trail::isStopOf(const Lift& lift, const Vec& point, double height) {
    constexpr double kClearOfIt = 20;
    const std::array<Vec, 2>& box = space_.extentOf(lift.sector);
    const double gap = gapToBox(box, point);
    // Whoever waited under it would hold it up.
    if (gap > 2 * kLattice || std::abs(point.z - height) > kHighestStep || (height == lift.low && gap < kClearOfIt))
        return false;
    const std::vector<Tracer::Crossing>& between = tracer_.cross(point, (box[0] + box[1]) * 0.5, Wall::kWalkers);
    const Wall* last = between.empty() ? nullptr : &space_.world().walls[between.back().wall];
    return !last || (last->front != kNone && last->back != kNone && !(last->blocks & Wall::kWalkers));
}

std::vector<std::int32_t> Trail::stopsBeyond(const Lift& lift, const Vec& point) {
    const bool isLow = point.z < (lift.low + lift.high) / 2;
    if (!isStopOf(lift, point, isLow ? lift.low : lift.high)) return {};
    const double height = isLow ? lift.high : lift.low;
    const auto& [low, high] = space_.extentOf(lift.sector);
    const Vec first = cornersRound(low - Vec{2 * kLattice, 2 * kLattice})[0];
    std::vector<std::int32_t> stops;
    for (int row = 0; first.y + row * kLattice <= high.y + 2 * kLattice; ++row) {
        for (int column = 0; first.x + column * kLattice <= high.x + 2 * kLattice; ++column) {
            Vec at{first.x + column * kLattice, first.y + row * kLattice, height};
            const Placement placed = collider_.placeAt(at, at);
            at.z = placed.stance.floor;
            if (placed.fits && isStopOf(lift, at, height)) stops.push_back(nodeAt(at));
        }
    }
    return stops;
}

void Trail::layTo(const Vec& goal, const std::optional<Vec>& start) {
    constexpr std::array<Vec, 4> kWays{{{kLattice, 0}, {0, kLattice}, {-kLattice, 0}, {0, -kLattice}}};
    if (nodes_.size() > 16 * kMostNodesSearched) {
        nodes_.clear();
        firsts_.clear();
    }
    forgetMoved();
    ++search_;
    std::vector<std::int32_t> found;
    std::vector<bool> ridden(lifts_.size());
    const auto reach = [&](std::int32_t node, std::int32_t onward, std::int32_t lift = kNone) {
        if (node == kNone || nodes_[node].search == search_) return;
        nodes_[node].search = search_;
        nodes_[node].onward = onward;
        nodes_[node].lift = lift;
        nodes_[node].steps = onward == kNone ? 0 : nodes_[onward].steps + 1;
        found.push_back(node);
    };
    const double ground = space_.heightAt(space_.sectorAt(goal.x, goal.y), kFloor, goal.x, goal.y);
    const Vec feet{goal.x, goal.y, collider_.stanceAt({goal.x, goal.y, std::max(goal.z, ground)}).floor};
    for (const Vec& corner : cornersRound(feet)) reach(stepTo(feet, corner), kNone);
    for (std::size_t i = 0; i < found.size() && found.size() < kMostNodesSearched; ++i) {
        const std::int32_t node = found[i];
        if (start && (nodes_[node].at - *start).across() < 2 * kLattice && nodeUnder(*start)) return;
        for (std::int32_t lift = 0; lift < std::ssize(lifts_); ++lift) {
            if (ridden[lift]) continue;
            for (const std::int32_t stop : stopsBeyond(lifts_[lift], Vec(nodes_[node].at))) {
                ridden[lift] = true;
                reach(stop, node, lift);
            }
        }
        for (std::size_t turn = 0; turn < kWays.size(); ++turn) {
            // Starting with another way each time makes diagonals of what would be corners.
            const std::size_t way = (turn + static_cast<std::size_t>(nodes_[node].steps)) % kWays.size();
            if (nodes_[node].neighbours[way] == kUntried) {
                const Vec at = nodes_[node].at;
                const std::int32_t neighbour = stepTo(at, at + kWays[way]);
                nodes_[node].neighbours[way] = neighbour;
            }
            reach(nodes_[node].neighbours[way], node);
        }
    }
}

const Trail::Node* Trail::nodeUnder(const Vec& feet) const {
    const Node* best = nullptr;
    for (const Vec& corner : cornersRound(feet)) {
        const auto first = firsts_.find(keyOf(corner));
        for (std::int32_t at = first == firsts_.end() ? kNone : first->second; at != kNone; at = nodes_[at].above) {
            const Node& node = nodes_[at];
            if (node.search == search_ && std::abs(node.at.z - feet.z) <= kLattice &&
                (!best || node.steps < best->steps))
                best = &node;
        }
    }
    return best;
}

std::optional<Leg> Trail::nextFrom(const Vec& feet) const {
    const Node* node = nodeUnder(feet);
    if (!node) return std::nullopt;
    return Leg{node->onward == kNone ? node->at : nodes_[node->onward].at, node->lift};
}

std::vector<Leg> Trail::routeFrom(const Vec& feet) const {
    std::vector<Leg> route;
    for (const Node* node = nodeUnder(feet); node && node->onward != kNone; node = &nodes_[node->onward])
        route.push_back({nodes_[node->onward].at, node->lift});
    std::reverse(route.begin(), route.end());
    return route;
}

}  // namespace merlon::sim
