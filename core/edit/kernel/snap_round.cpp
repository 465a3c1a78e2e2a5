#include "core/edit/kernel/snap_round.h"

#include <unordered_set>

namespace merlon {
namespace {

/// One round: finds what is hot, then routes walls through it.
class Round {
public:
    Round(Draft& draft, Fixed lattice) : draft_(draft), index_(draft.index()), lattice_(lattice) {}

    void attract(const Draft::Magnet& magnet) {
        index_.touching(Box::around(magnet.at, lattice_), [&](WallId wall, const Segment& segment) {
            if (!(magnet.sparesTouched && draft_.noteOn(wall)) && passes(segment, magnet.at)) heat(magnet.at);
        });
    }

    void inspect(WallId wall) {
        const Segment own = *index_.find(wall);
        index_.along(own, 0, [&](WallId otherWall, const Segment& other) {
            for (const Point end : {other.from, other.to}) {
                if (liesWithin(end, own)) routes_[wall].push_back(end);
            }
            for (const Point end : {own.from, own.to}) {
                if (liesWithin(end, other)) routes_[otherWall].push_back(end);
            }
            if (!crosses(own, other)) return;
            const Point meeting = meetingPoint(own, other);
            heat(meeting);
            route(wall, own, meeting);
            route(otherWall, other, meeting);
        });
    }

    /// Returns the pieces of the walls that were split.
    std::vector<WallId> apply() {
        while (!unspread_.empty()) {
            const Point hot = unspread_.back();
            unspread_.pop_back();
            index_.touching(Box::around(hot, lattice_), [&](WallId wall, const Segment& segment) {
                if (passes(segment, hot)) route(wall, segment, hot);
            });
        }
        std::vector<WallId> pieces;
        const std::uint32_t firstNew = draft_.level().walls.nextId().value;
        for (auto& [wall, points] : routes_) {
            sortAlong(*index_.find(wall), points);
            draft_.splitWall(wall, points);
            pieces.push_back(wall);
        }
        for (std::uint32_t id = firstNew; id < draft_.level().walls.nextId().value; ++id) pieces.emplace_back(id);
        return pieces;
    }

private:
    [[nodiscard]] bool passes(const Segment& segment, Point centre) const {
        // A wall that starts off the lattice may begin inside a cell and lead away from its centre.
        const Point along = segment.to - segment.from;
        return dot(centre - segment.from, along) > 0 && dot(segment.to - centre, along) > 0 &&
               passesCell(segment, centre, lattice_);
    }

    /// An end of either wall that is as near to the crossing as the lattice could be, else the lattice point.
    [[nodiscard]] Point meetingPoint(const Segment& a, const Segment& b) const {
        const Point exact = crossingPoint(a, b);
        const Point onLattice = crossingPoint(a, b, lattice_);
        std::optional<Point> best;
        for (const Point end : {a.from, a.to, b.from, b.to}) {
            if (rounded(end, lattice_) == end || !Box::around(exact, lattice_ / 2).contains(end)) continue;
            if (!best || std::pair(distance(end, exact), end) < std::pair(distance(*best, exact), *best)) best = end;
        }
        return best.value_or(onLattice);
    }

    void heat(Point point) {
        if (hot_.insert(point).second) unspread_.push_back(point);
    }

    void route(WallId wall, const Segment& segment, Point through) {
        if (segment.endsAt(through)) return;
        routes_[wall].push_back(through);
        if (turn(segment.from, segment.to, through) == 0 || !bent_.insert(wall).second) return;
        index_.along(segment, lattice_, [&](WallId, const Segment& other) {
            for (const Point end : {other.from, other.to}) {
                if (passes(segment, end)) heat(end);
            }
        });
    }

    Draft& draft_;
    const WallIndex& index_;
    Fixed lattice_;
    std::map<WallId, std::vector<Point>> routes_;
    std::unordered_set<Point> hot_;
    std::vector<Point> unspread_;
    std::unordered_set<WallId> bent_;
};

}  // namespace

Status snapRound(Draft& draft, const std::vector<Draft::Magnet>& magnets) {
    constexpr int kRoundsPerLattice = 4;
    constexpr int kMostRounds = 64;
    std::vector<WallId> suspects;
    for (const auto& [wall, note] : draft.notes()) {
        if (note.reshaped) suspects.push_back(wall);
    }
    Fixed lattice = draft.level().settings->lattice;
    for (int count = 0; count < kMostRounds; ++count) {
        if (count > 0 && count % kRoundsPerLattice == 0) lattice = std::max<Fixed>(1, lattice / 16);
        Round round(draft, lattice);
        for (const WallId wall : suspects) round.inspect(wall);
        if (count == 0) {
            for (const Draft::Magnet& magnet : magnets) round.attract(magnet);
        }
        suspects = round.apply();
        if (suspects.empty()) return {};
    }
    return Error{"the walls near " + pointText(draft.index().find(suspects[0])->from) + " lie too close to tell apart"};
}

}  // namespace merlon
