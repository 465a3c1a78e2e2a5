#include "core/sim/trail.h"

#include <utility>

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

}  // namespace

Trail::Trail(const CollisionWorld& space) : space_(space), collider_(space), knownShifts_(space.shifts) {
    // Slimmer than most monsters, so that the lattice has a line through any passage that they fit.
    collider_.become({.radius = 12, .height = 56, .step = 24}, Wall::kWalkers);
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
        if (!placed.fits || feet.z - placed.stance.floor > 24) return kNone;
        feet = {next.x, next.y, placed.stance.floor};
    }
    to.z = feet.z;
    return nodeAt(to);
}

void Trail::forgetMoved() {
    for (std::size_t sector = 0; sector < knownShifts_.size(); ++sector) {
        if (std::exchange(knownShifts_[sector], space_.shifts[sector]) == space_.shifts[sector]) continue;
        const auto& [low, high] = space_.extentOf(static_cast<std::int32_t>(sector));
        for (Node& node : nodes_) {
            if (node.at.x > low.x - 2 * kLattice && node.at.x < high.x + 2 * kLattice &&
                node.at.y > low.y - 2 * kLattice && node.at.y < high.y + 2 * kLattice)
                node.neighbours.fill(kUntried);
        }
    }
}

void Trail::layTo(const Vec& goal) {
    constexpr std::array<Vec, 4> kWays{{{kLattice, 0}, {0, kLattice}, {-kLattice, 0}, {0, -kLattice}}};
    if (nodes_.size() > 16 * kMostNodesSearched) {
        nodes_.clear();
        firsts_.clear();
    }
    forgetMoved();
    ++search_;
    std::vector<std::int32_t> found;
    const auto reach = [&](std::int32_t node, std::int32_t onward) {
        if (node == kNone || nodes_[node].search == search_) return;
        nodes_[node].search = search_;
        nodes_[node].onward = onward;
        nodes_[node].steps = onward == kNone ? 0 : nodes_[onward].steps + 1;
        found.push_back(node);
    };
    const double ground = space_.heightAt(space_.sectorAt(goal.x, goal.y), kFloor, goal.x, goal.y);
    const Vec feet{goal.x, goal.y, collider_.stanceAt({goal.x, goal.y, std::max(goal.z, ground)}).floor};
    for (const Vec& corner : cornersRound(feet)) reach(stepTo(feet, corner), kNone);
    for (std::size_t i = 0; i < found.size() && found.size() < kMostNodesSearched; ++i) {
        const std::int32_t node = found[i];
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

std::optional<Vec> Trail::nextFrom(const Vec& feet) const {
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
    if (!best) return std::nullopt;
    return best->onward == kNone ? best->at : nodes_[best->onward].at;
}

}  // namespace merlon::sim
