#include "core/topology/ring.h"

#include <cmath>
#include <numeric>
#include <tuple>

namespace merlon {
namespace {

constexpr std::size_t kMostUnindexed = 256;

}  // namespace

Ring::Ring(std::vector<Point> ringPoints, std::vector<RingEdge> ringEdges)
    : points(std::move(ringPoints)), edges(std::move(ringEdges)), doubleArea(merlon::doubleArea(points)) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        box.add(points[i]);
        unanimous &= edges[i].sector == edges[0].sector;
        if (points[i].x <= points[start].x && segment(i) < segment(start)) start = i;
    }
    std::rotate(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(start), points.end());
    std::rotate(edges.begin(), edges.begin() + static_cast<std::ptrdiff_t>(start), edges.end());

    if (points.size() <= kMostUnindexed) return;
    runLength_ = static_cast<std::size_t>(std::sqrt(points.size()));
    for (std::size_t first = 0; first < points.size(); first += runLength_) {
        const std::size_t end = std::min(first + runLength_, points.size());
        Box& run = runs_.emplace_back(segment(end - 1).box());
        for (std::size_t i = first; i < end; ++i) run.add(points[i]);
    }
}

bool Ring::encloses(Point point) const {
    if (!box.contains(point)) return false;
    if (runs_.empty()) return windingNumber(points, point) != 0;
    int winding = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const std::size_t first = run * runLength_;
        const std::size_t end = std::min(first + runLength_, points.size());
        // Seen from outside its box, a run winds as its chord does.
        const std::size_t stride = runs_[run].contains(point) ? 1 : end - first;
        for (std::size_t i = first; i < end; i += stride)
            winding += windingStep(points[i], points[(i + stride) % points.size()], point);
    }
    return winding != 0;
}

bool Ring::hasEdge(WallSide side, Point start) const {
    if (edges.size() <= kMostUnindexed) {
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (edges[i].side == side && points[i] == start) return true;
        }
        return false;
    }
    const auto sideOf = [this](std::uint32_t edge) { return edges[edge].side; };
    std::call_once(indexed_, [&] {
        bySide_.resize(edges.size());
        std::iota(bySide_.begin(), bySide_.end(), 0);
        std::ranges::sort(bySide_, {}, sideOf);
    });
    // A wall that others cut has several edges.
    for (auto edge = std::ranges::lower_bound(bySide_, side, {}, sideOf);
         edge != bySide_.end() && sideOf(*edge) == side; ++edge) {
        if (points[*edge] == start) return true;
    }
    return false;
}

bool startsBefore(const RingPtr& a, const RingPtr& b) { return a->segment(0) < b->segment(0); }

void Chain::appendTo(std::vector<Point>& ringPoints, std::vector<RingEdge>& ringEdges) const {
    const std::size_t straight = std::min(count, period - first);
    ringPoints.insert(ringPoints.end(), points + first, points + first + straight);
    ringPoints.insert(ringPoints.end(), points, points + count - straight);
    ringEdges.insert(ringEdges.end(), edges + first, edges + first + straight);
    ringEdges.insert(ringEdges.end(), edges, edges + count - straight);
}

std::vector<RingPtr> linkRings(const std::vector<Chain>& chains) {
    struct Start {
        Segment step;
        const Chain* chain;
    };
    const auto around = [](const Segment& a, const Segment& b) {
        if (a.from != b.from) return a.from < b.from;
        if (cross(a.to - a.from, b.to - b.from) == 0 && dot(a.to - a.from, b.to - b.from) > 0) return a.to < b.to;
        return angleLess(a.to - a.from, b.to - b.from);
    };
    std::vector<Start> starts;
    starts.reserve(chains.size());
    for (const Chain& chain : chains) starts.push_back({{chain.point(0), chain.point(1)}, &chain});
    std::sort(starts.begin(), starts.end(), [&](const Start& a, const Start& b) {
        if (a.step != b.step) return around(a.step, b.step);
        const RingEdge& x = a.chain->edges[a.chain->first];
        const RingEdge& y = b.chain->edges[b.chain->first];
        return std::tuple(!x.sector, x.side) < std::tuple(!y.sector, y.side);
    });
    starts.erase(
        std::unique(starts.begin(), starts.end(), [](const Start& a, const Start& b) { return a.step == b.step; }),
        starts.end());

    const auto successor = [&](const Chain& chain) {
        const Segment back{chain.point(chain.count), chain.point(chain.count - 1)};
        auto next = std::upper_bound(starts.begin(), starts.end(), back,
                                     [&](const Segment& step, const Start& start) { return around(step, start.step); });
        if (next == starts.end() || next->step.from != back.from) {
            while (next != starts.begin() && std::prev(next)->step.from == back.from) --next;
        }
        return static_cast<std::size_t>(next - starts.begin());
    };

    std::vector<RingPtr> rings;
    std::vector<bool> used(starts.size());
    std::vector<const Chain*> walk;
    for (std::size_t first = 0; first < starts.size(); ++first) {
        walk.clear();
        std::size_t size = 0;
        for (std::size_t at = first; at < starts.size() && !used[at]; at = successor(*starts[at].chain)) {
            used[at] = true;
            walk.push_back(starts[at].chain);
            size += walk.back()->count;
        }
        if (walk.empty()) continue;
        std::vector<Point> points;
        std::vector<RingEdge> edges;
        points.reserve(size);
        edges.reserve(size);
        for (const Chain* chain : walk) chain->appendTo(points, edges);
        rings.push_back(std::make_shared<const Ring>(std::move(points), std::move(edges)));
    }
    return rings;
}

}  // namespace merlon
