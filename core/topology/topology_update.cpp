#include "core/topology/topology_update.h"

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"

namespace merlon {
namespace {

const std::vector<Point>& cutsOf(const Topology& topology, WallId wall) {
    static const std::vector<Point> none;
    const auto* cuts = topology.cuts().find(wall);
    return cuts ? **cuts : none;
}

}  // namespace

void TopologyUpdate::build() {
    expectCheckpoints(t_.level_.walls.size() * 2);
    for (const auto& [id, wall] : t_.level_.walls) {
        recut(id);
        addPieces(id, [](Point) { return true; });
    }
    std::vector<BoxTree::Item> outers;
    std::vector<BoxTree::Item> holes;
    std::vector<FaceId> holeIds;
    for (const FaceId id : addLinkedRings()) {
        const Ring& ring = *t_.rings_[id].ring;
        (ring.isOuter() ? outers : holes).push_back({ring.box, id.value});
        if (!ring.isOuter()) holeIds.push_back(id);
    }
    t_.outerRings_ = BoxTree(outers);
    t_.holes_ = BoxTree(holes);
    placeHoles(std::move(holeIds));
    rebuildFaces();
}

void TopologyUpdate::follow(const Topology& before) {
    const std::vector<WallId> changed = changedWalls(before);
    if (changed.empty()) return;

    std::vector<WallId> neighbours;
    for (const WallId wall : changed) {
        markDirty(before, wall);
        recut(wall);
        markDirty(t_, wall);
        const Segment* old = before.walls_.find(wall);
        const Segment* now = t_.walls_.find(wall);
        if (old && !before.cuts_.empty()) {
            t_.walls_.along(*old, 0, [&](WallId other, const Segment&) {
                if (before.cuts_.contains(other)) neighbours.push_back(other);
            });
        }
        if (!now) continue;
        t_.walls_.along(*now, 0, [&](WallId other, const Segment& s) {
            if (liesWithin(now->from, s) || liesWithin(now->to, s) || crosses(*now, s)) neighbours.push_back(other);
        });
    }
    sortUnique(neighbours);
    for (const WallId wall : neighbours) {
        if (!recut(wall)) continue;
        markDirty(before, wall);
        markDirty(t_, wall);
    }
    sortUnique(dirty_);

    std::vector<WallId> linking;
    for (const Point point : dirty_) {
        checkpoint();
        t_.walls_.touching(Box::around(point, 1), [&](WallId wall, const Segment& segment) {
            if (segment.endsAt(point) || t_.cuts_.contains(wall)) linking.push_back(wall);
        });
    }
    sortUnique(linking);
    for (const WallId wall : linking) addPieces(wall, [&](Point point) { return isDirty(point); });
    cutRingsAtDirtyPoints();

    std::vector<Box> reshaped;
    for (const RingPtr& ring : removed_) {
        if (ring->isOuter()) reshaped.push_back(ring->box);
    }
    std::vector<FaceId> holes;
    for (const FaceId id : addLinkedRings()) {
        const Ring& ring = *t_.rings_[id].ring;
        (ring.isOuter() ? t_.outerRings_ : t_.holes_).insert({ring.box, id.value});
        if (ring.isOuter()) {
            reshaped.push_back(ring.box);
        } else {
            holes.push_back(id);
        }
    }
    for (const Box& box : reshaped) {
        t_.holes_.touching(box, [&](std::uint32_t id) {
            if (box.contains(t_.rings_[FaceId(id)].ring->points[0])) holes.emplace_back(id);
        });
    }
    placeHoles(std::move(holes));
    rebuildFaces();
}

// The walls that lie elsewhere, or name other sectors, than before.
std::vector<WallId> TopologyUpdate::changedWalls(const Topology& before) const {
    const Level& old = before.level_;
    const Level& now = t_.level_;
    const Changes changes = Changes::between(old, now);
    std::vector<WallId> walls = before.wallsMovedBy(changes);

    std::vector<SideId> reassigned;
    std::copy_if(changes.sides.begin(), changes.sides.end(), std::back_inserter(reassigned), [&](SideId side) {
        return old.sides.contains(side) && now.sides.contains(side) && old.sides[side].sector != now.sides[side].sector;
    });
    if (!reassigned.empty()) {
        for (const WallId wall : now.wallsUsing(reassigned)) walls.push_back(wall);
        sortUnique(walls);
    }
    std::erase_if(walls, [&](WallId wall) {
        const auto same = [&](Facing facing) { return old.sectorOn({wall, facing}) == now.sectorOn({wall, facing}); };
        return old.walls.contains(wall) && now.walls.contains(wall) && old.segment(wall) == now.segment(wall) &&
               same(Facing::Front) && same(Facing::Back);
    });
    return walls;
}

// Returns whether the wall's cuts changed.
bool TopologyUpdate::recut(WallId wall) {
    checkpoint();
    std::vector<Point> cuts;
    if (const Segment* segment = t_.walls_.find(wall)) {
        t_.walls_.along(*segment, 0, [&](WallId, const Segment& other) { addCuts(*segment, other, cuts); });
        sortAlong(*segment, cuts);
    }
    if (cuts == cutsOf(t_, wall)) return false;
    if (cuts.empty()) {
        t_.cuts_.erase(wall);
    } else {
        t_.cuts_.put(wall, std::move(cuts));
    }
    return true;
}

void TopologyUpdate::markDirty(const Topology& topology, WallId wall) {
    const Segment* segment = topology.walls_.find(wall);
    if (!segment) return;
    const std::vector<Point>& cuts = cutsOf(topology, wall);
    dirty_.insert(dirty_.end(), {segment->from, segment->to});
    dirty_.insert(dirty_.end(), cuts.begin(), cuts.end());
    dirtyBox_.add(segment->box());
}

bool TopologyUpdate::isDirty(Point point) const { return dirtyBox_.contains(point) && containsSorted(dirty_, point); }

template <class Keep>
void TopologyUpdate::addPieces(WallId wall, const Keep& keep) {
    const Segment& segment = *t_.walls_.find(wall);
    const auto edge = [&](Facing facing) { return RingEdge{{wall, facing}, t_.level_.sectorOn({wall, facing})}; };
    Point from = segment.from;
    const auto reach = [&](Point to) {
        if (from != to && keep(from) && keep(to))
            pieces_.push_back({{from, to}, {edge(Facing::Front), edge(Facing::Back)}});
        from = to;
    };
    for (const Point cut : cutsOf(t_, wall)) reach(cut);
    reach(segment.to);
}

void TopologyUpdate::cutRingsAtDirtyPoints() {
    std::vector<FaceId> candidates;
    for (const Point point : dirty_) {
        for (const BoxTree* tree : {&t_.outerRings_, &t_.holes_}) {
            tree->touching({point, point}, [&](std::uint32_t id) { candidates.emplace_back(id); });
        }
    }
    sortUnique(candidates);
    std::vector<std::size_t> breaks;
    for (const FaceId id : candidates) {
        const auto [ring, face] = t_.rings_[id];
        const std::size_t period = ring->points.size();
        breaks.clear();
        for (std::size_t i = 0; i < period; ++i) {
            if (isDirty(ring->points[i])) breaks.push_back(i);
        }
        if (breaks.empty()) continue;
        breaks.push_back(breaks[0] + period);
        for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
            // A single edge between dirty points may be stale, and is among the pieces if it is not.
            const std::size_t count = breaks[i + 1] - breaks[i];
            if (count > 1) chains_.push_back({ring->points.data(), ring->edges.data(), breaks[i], count, period});
        }
        (ring->isOuter() ? t_.outerRings_ : t_.holes_).erase({ring->box, id.value});
        t_.rings_.erase(id);
        removed_.push_back(ring);
        staleFaces_.push_back(face);
    }
}

std::vector<FaceId> TopologyUpdate::addLinkedRings() {
    for (const Piece& piece : pieces_) {
        for (const std::size_t first : {0, 1})
            chains_.push_back({piece.points.data(), piece.edges.data(), first, 1, 2});
    }
    std::vector<FaceId> ids;
    for (RingPtr& ring : linkRings(chains_)) {
        const FaceId own = ring->isOuter() ? t_.rings_.nextId() : FaceId();
        if (own) staleFaces_.push_back(own);
        ids.push_back(t_.rings_.add({std::move(ring), own}));
    }
    return ids;
}

// A hole starts at its westernmost point, and `faceAt` looks just west of a point: outside the hole.
void TopologyUpdate::placeHoles(std::vector<FaceId> holes) {
    sortUnique(holes);
    for (const FaceId id : holes) {
        checkpoint();
        const auto [ring, oldFace] = t_.rings_[id];
        const FaceId face = t_.faceAt(ring->points[0]);
        if (face == oldFace) continue;
        t_.rings_.edit(id).face = face;
        staleFaces_.push_back(face);
        if (oldFace) staleFaces_.push_back(oldFace);
        if (oldFace == Topology::kOutside) removed_.push_back(ring);
        if (face == Topology::kOutside && !ring->namesNoSector()) strays_.push_back(ring);
    }
}

void TopologyUpdate::rebuildFaces() {
    sortUnique(staleFaces_);
    for (const FaceId id : staleFaces_) {
        checkpoint();
        if (id == Topology::kOutside) {
            std::vector<RingPtr> rings = t_.face(id).rings;
            sortUnique(removed_);
            if (std::erase_if(rings, [&](const RingPtr& r) { return containsSorted(removed_, r); }) + strays_.size() >
                0) {
                rings.insert(rings.end(), strays_.begin(), strays_.end());
                t_.faces_.put(id, Face(nullptr, std::move(rings)));
            }
        } else if (const Topology::PlacedRing* outer = t_.rings_.find(id)) {
            std::vector<RingPtr> holes;
            t_.holes_.touching(outer->ring->box, [&](std::uint32_t hole) {
                if (t_.rings_[FaceId(hole)].face == id) holes.push_back(t_.rings_[FaceId(hole)].ring);
            });
            t_.faces_.put(id, Face(outer->ring, std::move(holes)));
        } else {
            t_.faces_.erase(id);
        }
    }
}

}  // namespace merlon
