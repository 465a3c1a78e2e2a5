#include "core/topology/open_outline.h"

#include <unordered_set>

#include "core/geometry/box_tree.h"

namespace merlon {
namespace {

bool namesSectorsThroughout(const Ring& ring) {
    return std::all_of(ring.edges.begin(), ring.edges.end(), [](const RingEdge& edge) { return bool(edge.sector); });
}

/// The chains' starts that no end has claimed yet.
class Starts {
public:
    explicit Starts(const std::vector<Chain>& chains) : chains_(chains) {
        std::vector<BoxTree::Item> items;
        for (std::uint32_t i = 0; i < chains.size(); ++i) items.push_back(item(i));
        tree_ = BoxTree(items);
    }

    /// There must be one left.
    std::uint32_t claimNearest(Point end) {
        for (Fixed reach = 16 * kUnit;; reach *= 4) {
            std::pair<double, std::uint32_t> best(toUnits(reach), chains_.size());
            tree_.touching(Box::around(end, reach), [&](std::uint32_t i) {
                best = std::min(best, std::pair(distance(end, chains_[i].point(0)), i));
            });
            if (best.second == chains_.size()) continue;
            tree_.erase(item(best.second));
            return best.second;
        }
    }

private:
    [[nodiscard]] BoxTree::Item item(std::uint32_t i) const { return {Box::around(chains_[i].point(0), 0), i}; }

    const std::vector<Chain>& chains_;
    BoxTree tree_;
};

std::vector<RingPtr> joinedUp(const std::vector<Chain>& chains) {
    std::vector<RingPtr> rings;
    Starts starts(chains);
    std::vector<bool> used(chains.size());
    for (std::uint32_t first = 0; first < chains.size(); ++first) {
        std::vector<Point> points;
        std::vector<RingEdge> edges;
        for (std::uint32_t at = first; !used[at];) {
            used[at] = true;
            chains[at].appendTo(points, edges);
            const Point end = chains[at].point(chains[at].count);
            at = starts.claimNearest(end);
            if (end == chains[at].point(0)) continue;
            points.push_back(end);
            edges.push_back({{}, edges.back().sector});
        }
        if (!points.empty()) rings.push_back(std::make_shared<const Ring>(std::move(points), std::move(edges)));
    }
    return rings;
}

}  // namespace

std::vector<Chain> looseChains(const std::vector<RingPtr>& rings) {
    std::vector<Chain> chains;
    for (const RingPtr& ring : rings) {
        const std::size_t period = ring->edges.size();
        const auto named = [&](std::size_t edge) { return bool(ring->edges[edge % period].sector); };
        for (std::size_t first = 0; first < period; ++first) {
            if (!named(first) || named(first + period - 1)) continue;
            std::size_t count = 1;
            while (named(first + count)) ++count;
            chains.push_back({ring->points.data(), ring->edges.data(), first, count, period});
        }
    }
    return chains;
}

std::vector<Area> closeOpenOutlines(const std::vector<RingPtr>& rings) {
    std::vector<RingPtr> closed = joinedUp(looseChains(rings));
    std::copy_if(rings.begin(), rings.end(), std::back_inserter(closed),
                 [](const RingPtr& ring) { return namesSectorsThroughout(*ring); });
    std::stable_sort(closed.begin(), closed.end(),
                     [](const RingPtr& a, const RingPtr& b) { return a->doubleArea > b->doubleArea; });

    // Largest first: a ring inside an area belongs to it, and only an outer ring elsewhere starts another.
    std::vector<Area> areas;
    BoxTree boxes;
    for (const RingPtr& ring : closed) {
        const Point inside = innerPoint(outlinesOf({ring})).value_or(ring->points[0]);
        std::uint32_t owner = areas.size();
        boxes.touching({inside, inside}, [&](std::uint32_t area) {
            if (areas[area].rings[0]->encloses(inside)) owner = std::min(owner, area);
        });
        if (owner == areas.size() && ring->isOuter()) {
            boxes.insert({ring->box, owner});
            areas.push_back({{}, {ring}});
        } else if (owner < areas.size() && ring->doubleArea < 0) {
            areas[owner].rings.push_back(ring);
        }
    }
    for (Area& area : areas) area.sector = ballotOf(area.rings).winner();
    return areas;
}

}  // namespace merlon
