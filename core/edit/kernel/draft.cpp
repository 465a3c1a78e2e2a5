#include "core/edit/kernel/draft.h"

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"
#include "core/edit/kernel/containment.h"
#include "core/edit/kernel/snap_round.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/edit/kernel/weld.h"
#include "core/level/texture_placement.h"

namespace merlon {

Draft::Draft(const Topology& before)
    : before_(before), settled_(before), level_(before.level()), index_(before.walls()) {}

const Draft::Note* Draft::noteOn(WallId wall) const {
    const auto found = notes_.find(wall);
    return found == notes_.end() ? nullptr : &found->second;
}

Draft::Note& Draft::note(WallId wall) {
    checkpoint();
    const auto [place, added] = notes_.try_emplace(wall);
    if (added) {
        place->second.origin = wall;
        place->second.wasSolid = !level_.walls[wall].isOpening();
    }
    return place->second;
}

Wall& Draft::editWall(WallId wall) {
    note(wall);
    return level_.walls.edit(wall);
}

VertexId Draft::vertexAt(Point point) {
    checkpoint();
    for (const WallId wall : index_.endingAt(point)) {
        return index_.find(wall)->from == point ? level_.walls[wall].from : level_.walls[wall].to;
    }
    VertexId& vertex = newVertices_[point];
    if (!vertex) vertex = level_.vertices.add({.at = point});
    return vertex;
}

WallId Draft::addWall(const Segment& segment) {
    const WallId wall = level_.walls.add({.from = vertexAt(segment.from), .to = vertexAt(segment.to)});
    index_.put(wall, segment);
    notes_[wall] = {.reshaped = true, .drawn = true, .undecided = true};
    return wall;
}

WallId Draft::addWall(const Segment& segment, Wall model, const Side* front, const Side* back) {
    model.from = vertexAt(segment.from);
    model.to = vertexAt(segment.to);
    model.front = model.back = {};
    const WallId wall = level_.walls.add(std::move(model));
    index_.put(wall, segment);
    notes_[wall] = {.reshaped = true, .wasSolid = !front || !back, .isFinished = true};
    if (front) sides_.put({wall, Facing::Front}, *front);
    if (back) sides_.put({wall, Facing::Back}, *back);
    return wall;
}

SectorId Draft::addSector(Sector sector) {
    const SectorId id = level_.sectors.add(std::move(sector));
    sides_.mayBeAbandoned(id);
    return id;
}

void Draft::moveVertex(VertexId vertex, Point to) {
    const Point from = level_.vertices[vertex].at;
    if (from == to) return;
    level_.vertices.edit(vertex).at = to;
    for (const WallId wall : index_.endingAt(from)) {
        if (level_.walls[wall].from != vertex && level_.walls[wall].to != vertex) continue;
        index_.put(wall, level_.segment(wall));
        note(wall).reshaped = true;
    }
}

void Draft::splitWall(WallId wall, const std::vector<Point>& points, double stretch) {
    if (points.empty()) return;
    note(wall).reshaped = true;
    const Wall whole = level_.walls[wall];
    const Segment span = level_.segment(wall);
    std::vector<VertexId> vertices;
    for (const Point point : points) vertices.push_back(vertexAt(point));
    vertices.push_back(whole.to);

    // Each piece's textures start where the piece before left off.
    const auto shifted = [stretch](Side side, Point start, Point pieceStart) {
        startTexturesLater(side, stretch * distance(start, pieceStart));
        return side;
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        Wall record = whole;
        record.from = vertices[i];
        record.to = vertices[i + 1];
        record.front = record.back = {};
        const WallId piece = level_.walls.add(std::move(record));
        const Segment segment = level_.segment(piece);
        index_.put(piece, segment);
        notes_[piece] = notes_[wall];
        if (whole.front)
            sides_.put({piece, Facing::Front}, shifted(level_.sides[whole.front], span.from, segment.from));
        if (whole.back) sides_.put({piece, Facing::Back}, shifted(level_.sides[whole.back], span.to, segment.to));
    }
    level_.walls.edit(wall).to = vertices[0];
    index_.put(wall, level_.segment(wall));
    if (whole.back) {
        Side& back = sides_.edit({wall, Facing::Back});
        back = shifted(back, span.to, points[0]);
    }
}

void Draft::attach(WallId wall, VertexId vertex) {
    for (const auto end : {&Wall::from, &Wall::to}) {
        const VertexId old = level_.walls[wall].*end;
        if (old == vertex || level_.vertices[old].at != level_.vertices[vertex].at) continue;
        bereftVertices_.push_back(old);
        level_.walls.edit(wall).*end = vertex;
    }
}

void Draft::reverseWall(WallId wall) {
    Wall& record = level_.walls.edit(wall);
    std::swap(record.from, record.to);
    std::swap(record.front, record.back);
    index_.put(wall, level_.segment(wall));
}

void Draft::removeWall(WallId wall) {
    for (const Facing facing : kFacings) sides_.remove({wall, facing});
    bereftVertices_.insert(bereftVertices_.end(), {level_.walls[wall].from, level_.walls[wall].to});
    level_.walls.erase(wall);
    index_.erase(wall);
    notes_.erase(wall);
}

Result<Topology> Draft::settle(const std::vector<Magnet>& magnets) {
    if (const Status rounded = snapRound(*this, magnets); !rounded) return rounded.error();
    if (const Status welded = weld(*this); !welded) return welded.error();
    settled_ = before_.updated(level_, index_);
    noteDissenters();
    return settled_;
}

void Draft::noteDissenters() {
    std::vector<FaceId> changed = Topology::Faces::differences(before_.faces(), settled_.faces());
    changed.push_back(Topology::kOutside);
    for (const FaceId id : changed) {
        const auto* found = before_.faces().find(id);
        if (!found || (*found)->isSound()) continue;
        for (const RingPtr& ring : (*found)->rings) {
            for (const RingEdge& edge : ring->edges) {
                if (edge.sector != (*found)->sector) dissenters_.emplace(edge.side.wall, edge.sector);
            }
        }
    }
}

std::vector<FaceId> Draft::changedFaces() const {
    std::vector<FaceId> faces = Topology::Faces::differences(before_.faces(), settled_.faces());
    std::erase_if(faces, [&](FaceId id) { return id == Topology::kOutside || !settled_.faces().contains(id); });
    return settled_.inOrder(std::move(faces));
}

Ballot Draft::ballot(const Face& face) const {
    checkpoint();
    Ballot ballot;
    for (const RingPtr& ring : face.rings) {
        for (std::size_t i = 0; i < ring->edges.size(); ++i) {
            const Note* known = noteOn(ring->edges[i].side.wall);
            if (!known || !known->undecided) ballot.add(ring->edges[i].sector, ring->segment(i).length());
        }
    }
    return ballot;
}

void Draft::assign(const Face& face, SectorId sector, SectorId heritage) {
    for (const RingPtr& ring : face.rings) {
        for (const auto& [side, named] : ring->edges) {
            if (level_.sectorOn(side) == sector) continue;
            const Note* known = noteOn(side.wall);
            const bool dissents = dissenters_.contains({known ? known->origin : side.wall, named});
            if (dissents && !(named && named == heritage) && !(known && known->undecided)) continue;
            note(side.wall);
            if (!sector) {
                sides_.remove(side);
            } else if (level_.side(side)) {
                sides_.setSector(side, sector);
            } else {
                sides_.put(side, {.sector = sector});
            }
        }
    }
}

void Draft::impose(const Face& face, SectorId sector) {
    auto spared = std::exchange(dissenters_, {});
    assign(face, sector);
    dissenters_ = std::move(spared);
}

void Draft::eraseAbandonedVertices() {
    sortUnique(bereftVertices_);
    for (const VertexId vertex : bereftVertices_) {
        const std::vector<WallId> walls = index_.endingAt(level_.vertices[vertex].at);
        const auto uses = [&](WallId id) { return level_.walls[id].from == vertex || level_.walls[id].to == vertex; };
        if (std::none_of(walls.begin(), walls.end(), uses)) level_.vertices.erase(vertex);
    }
}

Topology Draft::finish() { return containDefects(before_, finishUnchecked()); }

Topology Draft::finishUnchecked() {
    // A pillar left outside its room, say, now names a sector from the outside.
    if (settled_.faces()[Topology::kOutside] != before_.faces()[Topology::kOutside]) {
        assign(settled_.face(Topology::kOutside), {});
    }
    finishWalls(*this);
    sides_.eraseAbandonedSectors();
    eraseAbandonedVertices();
    return settled_.updated(level_, index_);
}

}  // namespace merlon
