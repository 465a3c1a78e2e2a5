#include "core/geometry/delaunay_mesh.h"

#include "core/geometry/predicates.h"

namespace merlon {
namespace {

std::int32_t nextEdge(std::int32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
std::int32_t previousEdge(std::int32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

}  // namespace

void DelaunayMesh::reset(std::span<const Point> points) {
    points_ = points;
    corners_.clear();
    mates_.clear();
    handles_.clear();
}

DelaunayMesh::Handle DelaunayMesh::reserve() {
    handles_.push_back(kNoEdge);
    return static_cast<Handle>(handles_.size() - 1);
}

void DelaunayMesh::attach(std::int32_t edge, std::int32_t mate) {
    mates_[edge] = mate;
    if (mate >= 0) {
        mates_[mate] = edge;
    } else if (mate != kNoEdge) {
        handles_[-2 - mate] = edge;
    }
}

void DelaunayMesh::attachTo(std::int32_t edge, Handle handle) {
    if (handle == kNoEdge) return;
    const std::int32_t other = handles_[handle];
    if (other == kNoEdge) {
        attach(edge, -2 - handle);
    } else {
        attach(edge, other);
        doubtful_.push_back(edge);
    }
}

DelaunayMesh::Handle DelaunayMesh::add(std::uint32_t a, std::uint32_t b, std::uint32_t c, Handle acrossAb,
                                       Handle acrossBc) {
    const auto edge = static_cast<std::int32_t>(corners_.size());
    for (const std::uint32_t corner : {a, b, c}) {
        corners_.push_back(corner);
        mates_.push_back(kNoEdge);
    }
    const Handle open = reserve();
    attach(edge + 2, -2 - open);
    attachTo(edge, acrossAb);
    attachTo(edge + 1, acrossBc);
    restoreDelaunay();
    return open;
}

void DelaunayMesh::restoreDelaunay() {
    while (!doubtful_.empty()) {
        const std::int32_t edge = doubtful_.back();
        doubtful_.pop_back();
        const std::int32_t mate = mates_[edge];
        if (mate < 0) continue;
        const std::int32_t edgeBack = previousEdge(edge);
        const std::int32_t mateBack = previousEdge(mate);
        const std::uint32_t apex = corners_[edgeBack];
        const std::uint32_t opposite = corners_[mateBack];
        if (!inCircle(points_[corners_[edge]], points_[corners_[mate]], points_[apex], points_[opposite])) continue;
        corners_[edge] = opposite;
        corners_[mate] = apex;
        const std::int32_t beyondEdgeBack = mates_[edgeBack];
        attach(edge, mates_[mateBack]);
        attach(mate, beyondEdgeBack);
        attach(edgeBack, mateBack);
        for (const std::int32_t outer : {edge, nextEdge(edge), mate, nextEdge(mate)}) {
            if (mates_[outer] >= 0) doubtful_.push_back(outer);
        }
    }
}

}  // namespace merlon
