#include "core/topology/topology.h"

#include "core/base/sorted.h"
#include "core/topology/topology_update.h"

namespace merlon {

Topology::Topology(Level level) : level_(std::move(level)), walls_(level_) {
    rings_.put(kOutside, {});
    faces_.put(kOutside, {});
    TopologyUpdate(*this).build();
}

Topology Topology::updated(Level level) const {
    WallIndex index = walls_;
    const std::vector<WallId> moved = wallsMovedBy(Changes::between(level_, level));
    if (moved.size() > level.walls.size() / 2) return updated(level, WallIndex(level));
    for (const WallId wall : moved) {
        if (level.walls.contains(wall)) {
            index.put(wall, level.segment(wall));
        } else {
            index.erase(wall);
        }
    }
    return updated(std::move(level), index);
}

Topology Topology::updated(Level level, const WallIndex& index) const {
    Topology next = *this;
    next.level_ = std::move(level);
    next.walls_ = index;
    TopologyUpdate(next).follow(*this);
    return next;
}

std::vector<WallId> Topology::wallsMovedBy(const Changes& changes) const {
    std::vector<WallId> moved = changes.walls;
    for (const VertexId id : changes.vertices) {
        const Vertex* vertex = level_.vertices.find(id);
        if (!vertex) continue;
        walls_.touching({vertex->at, vertex->at}, [&](WallId wall, const Segment&) {
            if (level_.walls[wall].from == id || level_.walls[wall].to == id) moved.push_back(wall);
        });
    }
    sortUnique(moved);
    return moved;
}

FaceId Topology::faceAt(Point point) const {
    std::vector<std::pair<const Ring*, FaceId>> candidates;
    outerRings_.touching({point, point},
                         [&](std::uint32_t id) { candidates.emplace_back(rings_[FaceId(id)].ring.get(), FaceId(id)); });
    std::sort(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
        if (a.first->doubleArea != b.first->doubleArea) return a.first->doubleArea < b.first->doubleArea;
        return a.first->segment(0) < b.first->segment(0);
    });
    for (const auto& [ring, id] : candidates) {
        if (ring->encloses(point)) return id;
    }
    return kOutside;
}

SectorId Topology::sectorAt(Point point) const {
    const Face& found = face(faceAt(point));
    if (!found.open) return found.sector;
    for (const Area& area : found.areas) {
        if (area.contains(point)) return area.sector;
    }
    return {};
}

std::vector<FaceId> Topology::facesNear(const Box& box) const {
    std::vector<FaceId> ids;
    outerRings_.touching(box, [&](std::uint32_t id) {
        if (rings_[FaceId(id)].ring->box.touches(box)) ids.emplace_back(id);
    });
    std::sort(ids.begin(), ids.end());
    return ids;
}

FaceId Topology::faceBeside(WallSide side) const {
    const Point start = level_.segment(side).from;
    FaceId found = kOutside;
    for (const BoxTree* tree : {&outerRings_, &holes_}) {
        tree->touching({start, start}, [&](std::uint32_t id) {
            const auto& [ring, owner] = rings_[FaceId(id)];
            for (std::size_t i = 0; i < ring->edges.size(); ++i) {
                if (ring->edges[i].side == side && ring->points[i] == start) found = owner;
            }
        });
    }
    return found;
}

}  // namespace merlon
