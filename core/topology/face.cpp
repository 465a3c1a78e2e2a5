#include "core/topology/face.h"

#include "core/topology/open_outline.h"

namespace merlon {
namespace {

bool sameRings(const std::vector<RingPtr>& a, const std::vector<RingPtr>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const RingPtr& x, const RingPtr& y) { return x == y || *x == *y; });
}

}  // namespace

bool Area::contains(Point point) const {
    return rings[0]->encloses(point) &&
           std::none_of(rings.begin() + 1, rings.end(), [&](const RingPtr& hole) { return hole->encloses(point); });
}

bool Area::operator==(const Area& other) const { return sector == other.sector && sameRings(rings, other.rings); }

std::vector<Outline> outlinesOf(const std::vector<RingPtr>& rings) {
    std::vector<Outline> outlines;
    outlines.reserve(rings.size());
    for (const RingPtr& ring : rings) outlines.emplace_back(ring->points);
    return outlines;
}

Face::Face(const RingPtr& outer, std::vector<RingPtr> holes) : rings(std::move(holes)) {
    std::sort(rings.begin(), rings.end(), startsBefore);
    if (outer) rings.insert(rings.begin(), outer);
    if (rings.empty()) return;

    const SectorId first = rings[0]->edges[0].sector;
    const auto agrees = [&](const RingPtr& ring) { return ring->unanimous && ring->edges[0].sector == first; };
    if (outer && std::all_of(rings.begin(), rings.end(), agrees)) {
        sector = first;
    } else {
        const Ballot ballot = ballotOf(rings);
        const auto named = std::count_if(ballot.totals().begin(), ballot.totals().end(),
                                         [](const auto& total) { return bool(total.first); });
        sector = outer ? ballot.winner() : SectorId();
        open = !outer || named < std::ssize(ballot.totals());
        disputed = outer && named > 1;
    }
    if (open) {
        areas = closeOpenOutlines(rings);
    } else if (sector) {
        areas = {{sector, rings}};
    }
}

double Face::size() const {
    if (isOutside()) return std::numeric_limits<double>::infinity();
    Wide doubled = 0;
    for (const RingPtr& ring : rings) doubled += ring->doubleArea;
    return squareUnits(doubled);
}

Point Face::innerPoint() const { return merlon::innerPoint(outlinesOf(rings)).value_or(rings[0]->points[0]); }

bool Face::operator==(const Face& other) const { return sameRings(rings, other.rings); }

void Ballot::add(SectorId sector, double length) {
    const auto found = std::find_if(totals_.begin(), totals_.end(), [&](const auto& t) { return t.first == sector; });
    if (found == totals_.end()) {
        totals_.emplace_back(sector, length);
    } else {
        found->second += length;
    }
}

SectorId Ballot::winner() const {
    const auto best = std::max_element(totals_.begin(), totals_.end(), [](const auto& a, const auto& b) {
        return a.second != b.second ? a.second < b.second : a.first > b.first;
    });
    return best == totals_.end() ? SectorId() : best->first;
}

Ballot ballotOf(const std::vector<RingPtr>& rings) {
    Ballot ballot;
    for (const RingPtr& ring : rings) {
        for (std::size_t i = 0; i < ring->edges.size(); ++i) {
            if (ring->edges[i].side.wall) ballot.add(ring->edges[i].sector, ring->segment(i).length());
        }
    }
    return ballot;
}

}  // namespace merlon
