#include "core/edit/kernel/draw.h"

#include "core/base/sorted.h"
#include "core/edit/kernel/draft.h"
#include "core/edit/kernel/wall_finishing.h"

namespace merlon {
namespace {

/// The stroke on the lattice or on vertices that are already there, without repeats, and clockwise when closed.
Stroke tidied(const Topology& before, Stroke stroke) {
    const Fixed lattice = before.level().settings->lattice;
    std::vector<Point>& points = stroke.points;
    for (Point& point : points) point = before.walls().nearestEnd(point, lattice / 2).value_or(rounded(point, lattice));
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 2 && points.front() == points.back()) {
        points.pop_back();
        stroke.closed = true;
    }
    stroke.closed &= points.size() > 2;
    if (stroke.closed && doubleArea(points) < 0) std::reverse(points.begin() + 1, points.end());
    return stroke;
}

/// Decides which sector each face beside a stroke gets. Faces that meet across a new wall were one face before:
/// they form a *family*, which is dealt with as a whole.
class Inheritance {
public:
    /// There is one stroke, or else all are closed.
    Inheritance(Draft& draft, const Topology& settled, const std::vector<Stroke>& strokes)
        : draft_(draft), settled_(settled), strokes_(strokes) {
        std::vector<FaceId> faces = draft.changedFaces();
        for (const auto& [wall, note] : draft.notes()) {
            if (!note.drawn || note.isNew()) continue;
            for (const Facing facing : kFacings) faces.push_back(settled.faceBeside({wall, facing}));
        }
        sortUnique(faces);
        std::erase(faces, Topology::kOutside);
        order_ = settled.inOrder(std::move(faces));
        for (const FaceId id : order_) addPiece(id);
    }

    void assignAll() {
        std::set<FaceId> seen;
        for (const FaceId id : order_) {
            if (!seen.contains(id)) assignFamily(familyOf(id, seen));
        }
    }

private:
    struct Piece {
        /// The sides of undecided walls that face it.
        std::vector<WallSide> undecided;
        bool boundedByNewWall = false;
        bool retraced = true;
    };

    void addPiece(FaceId id) {
        Piece& piece = pieces_[id];
        const Face& face = settled_.face(id);
        for (const RingPtr& ring : face.rings) {
            for (const RingEdge& edge : ring->edges) {
                const Draft::Note* note = draft_.noteOn(edge.side.wall);
                if (ring == face.rings[0]) {
                    piece.retraced &= note && note->drawn;
                    piece.boundedByNewWall |= note && note->isNew();
                }
                if (!note || !note->undecided) continue;
                piece.undecided.push_back(edge.side);
                faceOf_[edge.side] = id;
            }
        }
    }

    /// Largest first, so the outside leads when it belongs.
    std::vector<FaceId> familyOf(FaceId first, std::set<FaceId>& seen) const {
        std::vector<FaceId> family{first};
        seen.insert(first);
        bool outside = false;
        for (std::size_t i = 0; i < family.size(); ++i) {
            for (const WallSide side : pieces_.at(family[i]).undecided) {
                const auto across = faceOf_.find(side.other());
                outside |= across == faceOf_.end();
                if (across != faceOf_.end() && seen.insert(across->second).second) family.push_back(across->second);
            }
        }
        if (outside) family.push_back(Topology::kOutside);
        std::stable_sort(family.begin(), family.end(),
                         [&](FaceId a, FaceId b) { return settled_.face(a).size() > settled_.face(b).size(); });
        return family;
    }

    void assignFamily(const std::vector<FaceId>& family) {
        const bool outside = family[0] == Topology::kOutside;
        std::vector<Ballot> ballots;
        Ballot all;
        for (const FaceId id : family) {
            ballots.push_back(draft_.ballot(settled_.face(id)));
            for (const auto& [sector, length] : ballots.back().totals()) all.add(sector, length);
        }
        std::set<SectorId> claimed;
        for (std::size_t i = outside; i < family.size(); ++i) {
            const Face& face = settled_.face(family[i]);
            // Only in a broken map do the pieces of one face name different sectors, or the outside name any.
            const SectorId heritage = [&]() -> SectorId {
                if (!ballots[i].empty()) return ballots[i].winner();
                return outside ? SectorId() : all.winner();
            }();
            SectorId sector = heritage;
            if (heritage && !claimed.insert(heritage).second) {
                sector = draft_.sectors().add(draft_.level().sectors[heritage]);
            } else if (!heritage && (outside ? isEnclosed(family[i]) : opensUp(family[i], i == 0))) {
                sector = draft_.sectors().add(sectorLikeNeighbour(draft_.level(), face));
            }
            draft_.assign(face, sector, heritage);
        }
    }

    [[nodiscard]] bool isInsideStroke(FaceId id) const {
        const Point inner = settled_.face(id).innerPoint();
        return std::ranges::any_of(strokes_,
                                   [&](const Stroke& stroke) { return windingNumber(stroke.points, inner) != 0; });
    }

    /// Whether a piece of the outside becomes a sector. What a closed stroke merely closes off, as the second corridor
    /// between two rooms does, stays solid.
    [[nodiscard]] bool isEnclosed(FaceId id) const {
        return pieces_.at(id).boundedByNewWall && (!strokes_[0].closed || isInsideStroke(id));
    }

    /// Whether a piece of an enclosed solid becomes a sector.
    [[nodiscard]] bool opensUp(FaceId id, bool largest) const {
        const Piece& piece = pieces_.at(id);
        if (!piece.boundedByNewWall && !piece.retraced) return false;
        if (strokes_[0].closed) return isInsideStroke(id);
        // An open stroke builds an annex into a courtyard, but one that merely runs through a pillar leaves it be.
        const auto inRock = [&](const auto& entry) {
            return !entry.second.isNew() || !draft_.before().sectorAt(draft_.level().segment(entry.first).middle());
        };
        return !largest && piece.boundedByNewWall && strokes_[0].points.size() > 2 &&
               std::all_of(draft_.notes().begin(), draft_.notes().end(), inRock);
    }

    Draft& draft_;
    const Topology& settled_;
    const std::vector<Stroke>& strokes_;
    std::vector<FaceId> order_;
    std::map<FaceId, Piece> pieces_;
    std::map<WallSide, FaceId> faceOf_;
};

Status checkRange(const std::vector<Point>& points) {
    for (const Point point : points) {
        if (!inRange(point)) return Error{"the point " + pointText(point) + " " + outOfRangeText()};
    }
    return {};
}

Result<Topology> drawTidy(const Topology& before, const std::vector<Stroke>& paths) {
    Draft draft(before);
    std::vector<Draft::Magnet> magnets;
    for (const Stroke& path : paths) {
        for (std::size_t i = 0; i < path.points.size(); ++i) {
            magnets.push_back({path.points[i]});
            if (path.closed || i + 1 < path.points.size()) {
                draft.addWall({path.points[i], path.points[(i + 1) % path.points.size()]});
            }
        }
    }
    const Result<Topology> settled = draft.settle(magnets);
    if (!settled) return settled.error();
    Inheritance(draft, *settled, paths).assignAll();
    return draft.finish();
}

}  // namespace

Stroke Stroke::rectangle(const Box& box) {
    return {{box.min, {box.min.x, box.max.y}, box.max, {box.max.x, box.min.y}}, true};
}

Result<Topology> drawWalls(const Topology& before, const Stroke& stroke) {
    if (const Status allowed = checkRange(stroke.points); !allowed) return allowed.error();
    const Stroke path = tidied(before, stroke);
    if (path.points.size() < 2) return before;
    return drawTidy(before, {path});
}

Result<Topology> drawRings(const Topology& before, const std::vector<std::vector<Point>>& rings) {
    std::vector<Stroke> paths;
    for (const std::vector<Point>& ring : rings) {
        if (const Status allowed = checkRange(ring); !allowed) return allowed.error();
        if (Stroke path = tidied(before, {.points = ring, .closed = true}); path.closed)
            paths.push_back(std::move(path));
    }
    if (paths.empty()) return before;
    return drawTidy(before, paths);
}

}  // namespace merlon
