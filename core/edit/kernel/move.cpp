#include "core/edit/kernel/move.h"

#include <set>

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"
#include "core/edit/kernel/draft.h"

namespace merlon {
namespace {

/// Says which of the earlier faces a point belongs to after the move. Each moving wall sweeps a quadrilateral,
/// which the face behind it gains and the face ahead of it loses; a face's *claim* on a point is its winding number.
class Claims {
public:
    Claims(const Topology& before, const std::unordered_map<Point, Point>& moves) : before_(before) {
        const auto moved = [&](Point point) {
            const auto found = moves.find(point);
            return found == moves.end() ? point : found->second;
        };
        std::vector<WallId> walls;
        for (const auto& [from, to] : moves) {
            for (const WallId wall : before.walls().endingAt(from)) walls.push_back(wall);
        }
        sortUnique(walls);
        std::vector<BoxTree::Item> boxes;
        for (const WallId wall : walls) {
            const Segment old = before.level().segment(wall);
            sweeps_.push_back({wall, {moved(old.from), moved(old.to), old.to, old.from}});
            Box box;
            for (const Point corner : sweeps_.back().corners) box.add(corner);
            swept_.add(box);
            boxes.push_back({box, static_cast<std::uint32_t>(boxes.size())});
        }
        tree_ = BoxTree(boxes);

        std::vector<FaceId> near;
        for (const auto& [from, to] : moves) {
            for (const FaceId id : before.facesNear({from, from})) {
                if (before.face(id).rings[0]->points[0] == from) near.push_back(id);
            }
        }
        for (const FaceId id : near) {
            const std::vector<Point>& points = before.face(id).rings[0]->points;
            if (!std::all_of(points.begin(), points.end(), [&](Point point) { return moves.contains(point); }))
                continue;
            Box landing;
            for (const Point point : points) landing.add(moved(point));
            movedWhole_[id] = landing;
            landed_.emplace(landing.min, landing.max, before.face(id).sector);
        }
    }

    /// The faces moved whole, and where each lands.
    [[nodiscard]] const std::map<FaceId, Box>& movedWhole() const { return movedWhole_; }

    /// Whether a face of that sector has been moved whole to just that box.
    [[nodiscard]] bool hasLanded(SectorId sector, const Box& box) const {
        return landed_.contains({box.min, box.max, sector});
    }

    FaceId ownerOf(Point point) {
        checkpoint();
        const FaceId former = before_.faceAt(point);
        std::map<FaceId, int> claims{{former, 1}};
        tree_.touching({point, point}, [&](std::uint32_t index) {
            Swept& swept = sweeps_[index];
            const int winding = windingNumber(swept.corners, point);
            if (winding == 0) return;
            if (!swept.right) swept.right = before_.faceBeside({swept.wall, Facing::Front});
            if (!swept.left) swept.left = before_.faceBeside({swept.wall, Facing::Back});
            claims[swept.right] += winding;
            claims[swept.left] -= winding;
        });
        const auto rank = [&](const std::pair<const FaceId, int>& entry) {
            const auto& [face, claim] = entry;
            const Face& claimant = before_.face(face);
            if (claim <= 0) return claim < 0 && claimant.sector ? Rank::InsideOut : Rank::None;
            if (movedWhole_.contains(face)) return Rank::MovedWhole;
            if (face != former) return claimant.sector ? Rank::GainingSector : Rank::GainingSolid;
            if (claimant.isOutside()) return Rank::Outside;
            return swept_.contains(claimant.rings[0]->box) ? Rank::PassedOver : Rank::Former;
        };
        const auto isWeaker = [&](const auto& a, const auto& b) {
            return rank(a) == rank(b) ? before_.precedes(b.first, a.first) : rank(a) < rank(b);
        };
        return std::max_element(claims.begin(), claims.end(), isWeaker)->first;
    }

private:
    /// Whose claim wins, weakest first. A sector turned inside out is still better kept than lost.
    enum class Rank : std::uint8_t {
        None,
        Outside,
        InsideOut,
        Former,
        GainingSolid,
        GainingSector,
        PassedOver,
        MovedWhole
    };

    struct Swept {
        WallId wall;
        std::array<Point, 4> corners;
        FaceId right;
        FaceId left;
    };

    const Topology& before_;
    std::vector<Swept> sweeps_;
    Box swept_;
    BoxTree tree_;
    std::map<FaceId, Box> movedWhole_;
    std::set<std::tuple<Point, Point, SectorId>> landed_;
};

void assignFaces(Draft& draft, const Topology& settled, Claims& claims) {
    const Topology& before = draft.before();
    const bool anyUndecided = std::any_of(draft.notes().begin(), draft.notes().end(),
                                          [](const auto& entry) { return entry.second.undecided; });
    std::vector<FaceId> faces = draft.changedFaces();
    std::vector<FaceId> maybeCovered;
    for (const auto& [id, landing] : claims.movedWhole()) {
        for (const FaceId near : settled.facesNear(landing)) {
            if (landing.contains(settled.face(near).rings[0]->box)) maybeCovered.push_back(near);
        }
    }
    sortUnique(maybeCovered);
    faces.insert(faces.end(), maybeCovered.begin(), maybeCovered.end());
    sortUnique(faces);

    // A sector turned inside out has solid space on all its sides, and itself on those of the face around it.
    const bool anyTangled =
        settled.faces()[Topology::kOutside] != before.faces()[Topology::kOutside] ||
        std::any_of(faces.begin(), faces.end(), [&](FaceId id) { return !settled.face(id).isSound(); });

    for (const FaceId id : settled.inOrder(faces)) {
        const Face& face = settled.face(id);
        const bool mayBeCovered = containsSorted(maybeCovered, id);
        const bool mayBeInsideOut = anyTangled && !face.sector;
        if (face.isSound() && !anyUndecided && !mayBeCovered && !mayBeInsideOut) continue;
        const Ballot ballot = draft.ballot(face);
        const bool agreed = ballot.totals().size() == 1 && !mayBeInsideOut;
        // Asking is slow after a long move, in which most walls have swept over most points.
        const bool isSettled = agreed && (!mayBeCovered || claims.hasLanded(ballot.winner(), face.rings[0]->box));
        const FaceId owner = isSettled ? FaceId() : claims.ownerOf(face.innerPoint());
        const bool keeps = agreed && !claims.movedWhole().contains(owner);
        draft.assign(face, keeps ? ballot.winner() : before.face(owner).sector);
    }
}

}  // namespace

Result<Topology> moveVertices(const Topology& before, const Destinations& destinations) {
    const Level& level = before.level();
    std::unordered_map<Point, Point> moves;
    Draft draft(before);
    std::vector<Draft::Magnet> magnets;
    for (const auto& [vertex, to] : destinations) {
        if (!inRange(to)) return Error{"the point " + pointText(to) + " " + outOfRangeText()};
        const Point from = level.vertices[vertex].at;
        draft.moveVertex(vertex, to);
        if (from == to || !moves.emplace(from, to).second) continue;
        for (const WallId wall : before.walls().endingAt(from)) {
            for (const VertexId end : {level.walls[wall].from, level.walls[wall].to}) {
                if (level.vertices[end].at == from) draft.moveVertex(end, to);
            }
            if (magnets.empty() || magnets.back().at != to) magnets.push_back({.at = to, .sparesTouched = true});
        }
    }
    const Result<Topology> settled = draft.settle(magnets);
    if (!settled) return settled.error();
    Claims claims(before, moves);
    assignFaces(draft, *settled, claims);
    return draft.finish();
}

}  // namespace merlon
