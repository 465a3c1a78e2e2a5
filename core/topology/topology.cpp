#include "core/topology/topology.h"

#include "core/base/sorted.h"
#include "core/topology/topology_update.h"

namespace merlon {

Topology::Topology(Level level) : level_(std::move(level)), walls_(level_), controlWalls_(level_) {
    level_.endEdits();
    rings_.put(kOutside, {});
    faces_.put(kOutside, {});
    TopologyUpdate(*this).build();
    indexObjects();
    levelGrounds();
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
    next.level_.endEdits();
    next.walls_ = index;
    next.slopes_ = std::make_shared<LazySlopes>();
    TopologyUpdate(next).follow(*this);
    next.faces_.endEdits();
    next.reindexObjects(level_);
    next.controlWalls_ = controlWalls_.updated(level_, next.level_);
    next.levelGrounds();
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

std::vector<FaceId> Topology::facesNaming(const std::vector<SectorId>& sectors) const {
    return faces_.withKeys(keysOf(sectors));
}

FaceId Topology::faceBeside(WallSide side) const {
    const Point start = level_.segment(side).from;
    FaceId found = kOutside;
    for (const BoxTree* tree : {&outerRings_, &holes_}) {
        tree->touching({start, start}, [&](std::uint32_t id) {
            const auto& [ring, owner] = rings_[FaceId(id)];
            if (ring->hasEdge(side, start)) found = owner;
        });
    }
    return found;
}

const Slopes& Topology::slopes() const {
    std::call_once(slopes_->made, [this] { slopes_->slopes = Slopes(*this); });
    return slopes_->slopes;
}

const Terrain* Topology::ground(TerrainId terrain) const {
    const auto found = grounds_.find(terrain);
    return found == grounds_.end() ? nullptr : &found->second->surface();
}

void Topology::levelGrounds() {
    const auto old = std::exchange(grounds_, {});
    if (level_.terrains.empty()) return;
    std::map<TerrainId, std::vector<Footing>> footings;
    for (const auto& [id, wall] : level_.walls) {
        for (const Facing facing : kFacings) {
            const SectorId own = wall.isOpening() ? level_.sectorOn({id, facing}) : SectorId();
            if (!own || level_.sectors[own].levelling <= 0 || level_.terrainOf(own)) continue;
            const SectorId beyond = level_.sectorOn({id, opposite(facing)});
            const Segment segment = level_.segment({id, facing});
            if (!level_.terrainOf(beyond) || segment.from == segment.to) continue;
            const Plane floor = level_.sectors[own].floor.plane().raised(-level_.sectors[own].plinth -
                                                                         level_.sectors[beyond].floor.height);
            footings[level_.sectors[beyond].terrain].push_back(
                {segment, floor.heightAt(segment.from), floor.heightAt(segment.to),
                 std::min<double>(level_.sectors[own].levelling, kWidestLevelling)});
        }
    }
    for (const auto& [id, terrain] : level_.terrains) {
        const auto had = old.find(id);
        const Ground none;
        grounds_[id] = std::make_shared<Ground>(
            (had == old.end() ? none : *had->second).updated(terrain, std::move(footings[id])));
    }
}

bool Topology::precedes(FaceId a, FaceId b) const {
    if (a == kOutside || b == kOutside) return a == kOutside && b != kOutside;
    return face(a).rings[0]->points < face(b).rings[0]->points;
}

std::vector<FaceId> Topology::inOrder(std::vector<FaceId> faces) const {
    std::sort(faces.begin(), faces.end(), [this](FaceId a, FaceId b) { return precedes(a, b); });
    return faces;
}

}  // namespace merlon
