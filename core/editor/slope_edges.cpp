#include "core/editor/slope_edges.h"

#include "core/geometry/shapes.h"
#include "core/scene/scene.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// A slab has the outline of the sectors that it lies in.
std::vector<SectorId> outlineOf(const Topology& topology, SectorId sector) {
    const std::vector<SectorId> hosts = hostsOf(topology, {sector});
    return hosts.empty() ? std::vector{sector} : hosts;
}

bool isVast(const Topology& topology, SectorId sector) {
    return edgeCountOf(topology, {sector}) > Scene::kMostEdgesAtOnce ||
           edgeCountOf(topology, outlineOf(topology, sector)) > Scene::kMostEdgesAtOnce;
}

std::vector<Segment> longestStretchesRound(const Topology& topology, SectorId sector) {
    std::vector<Segment> stretches;
    for (const RingPtr& border : borderOf(topology, outlineOf(topology, sector))) {
        const Ring& ring = *border;
        if (!ring.isOuter()) continue;
        for (std::size_t i = 0; i < ring.points.size(); ++i) {
            Segment edge = ring.segment(i);
            while (i + 1 < ring.points.size() && turn(edge.from, edge.to, ring.segment(i + 1).to) == 0 &&
                   ring.segment(i + 1).to != edge.from) {
                edge.to = ring.segment(++i).to;
            }
            stretches.push_back(edge);
        }
    }
    std::stable_sort(stretches.begin(), stretches.end(),
                     [](const Segment& a, const Segment& b) { return a.length() > b.length(); });
    stretches.resize(std::min(stretches.size(), SlopeEdges::kMost));
    return stretches;
}

}  // namespace

SlopeEdges::SlopeEdges(Document& document, std::unique_ptr<Worker> worker, std::function<void()> onChanged)
    : document_(document), onChanged_(std::move(onChanged)), worker_(std::move(worker)) {
    connections_.push_back(document.historyChanged.connect([this] { follow(); }));
    connections_.push_back(document.selectionChanged.connect([this] { follow(); }));
}

void SlopeEdges::follow() {
    worker_->callOff();
    edges_.clear();
    const Selection& selection = document_.selection();
    const Topology& topology = document_.committed();
    if (selection.size() == 1 && selection.begin()->flat() && selection.begin()->existsIn(topology.level())) {
        const SectorId sector = selection.begin()->sector();
        if (!isVast(topology, sector)) {
            edges_ = longestStretchesRound(topology, sector);
        } else {
            worker_->start([this, topology, sector](const Progress&) {
                return [this, found = longestStretchesRound(topology, sector)] {
                    edges_ = found;
                    onChanged_();
                };
            });
        }
    }
    onChanged_();
}

}  // namespace merlon
