#include "core/edit/kernel/repair.h"

#include "core/edit/kernel/draft.h"
#include "core/edit/kernel/wall_finishing.h"

namespace merlon {
namespace {

bool passesThrough(const Face& face, Point point) {
    return std::any_of(face.rings.begin(), face.rings.end(), [&](const RingPtr& ring) {
        return std::find(ring->points.begin(), ring->points.end(), point) != ring->points.end();
    });
}

/// Gives each changed face that is in doubt to the sector that has most of it.
Result<Topology> settleByBallot(Draft& draft) {
    const Result<Topology> settled = draft.settle();
    if (!settled) return settled.error();
    for (const FaceId id : draft.changedFaces()) {
        const Face& face = settled->face(id);
        if (!face.isSound()) draft.impose(face, draft.ballot(face).winner());
    }
    return draft.finish();
}

Result<Topology> untangle(const Topology& before, const Defect& defect) {
    Draft draft(before);
    const Fixed reach = before.level().settings->lattice;
    before.walls().touching(Box::around(defect.at, reach), [&](WallId wall, const Segment& segment) {
        if (distance(defect.at, segment.nearest(defect.at)) < 0.01) draft.note(wall).reshaped = true;
    });
    return settleByBallot(draft);
}

Result<Topology> closeOutline(const Topology& before, const Defect& defect) {
    Draft draft(before);
    for (const Facing facing : kFacings) {
        const Face& face = before.face(before.faceBeside({defect.wall, facing}));
        if (!face.open || !passesThrough(face, defect.at)) continue;
        if (face.sector) {
            draft.impose(face, face.sector);
            return draft.finish();
        }
        const SectorId named = before.level().sectorOn({defect.wall, facing});
        for (const Area& area : face.areas) {
            for (const RingPtr& ring : area.rings) {
                const auto own = [&](const RingEdge& edge) { return edge.side.wall == defect.wall; };
                if (std::none_of(ring->edges.begin(), ring->edges.end(), own)) continue;
                for (std::size_t i = 0; i < ring->edges.size(); ++i) {
                    const Side side{.sector = area.sector};
                    if (!ring->edges[i].side.wall) draft.addWall(ring->segment(i), {}, &side, nullptr);
                }
            }
        }
        if (!draft.notes().empty()) return settleByBallot(draft);
        if (!named) continue;
        // The sides enclose nothing, so it is they that are wrong.
        for (const RingPtr& ring : face.rings) {
            const auto own = [&](const RingEdge& edge) { return edge.side == WallSide{defect.wall, facing}; };
            if (std::none_of(ring->edges.begin(), ring->edges.end(), own)) continue;
            for (const auto& [side, sector] : ring->edges) {
                if (sector != named) continue;
                draft.note(side.wall);
                draft.sides().remove(side);
            }
        }
        return draft.finish();
    }
    return before;
}

}  // namespace

Result<Topology> repairDefect(const Topology& before, const Defect& defect) {
    using Kind = Defect::Kind;
    if (!before.level().walls.contains(defect.wall)) return before;
    if (defect.kind == Kind::OpenOutline) return closeOutline(before, defect);
    if (defect.kind != Kind::SidesDisagree && defect.kind != Kind::NoFrontSide) return untangle(before, defect);
    Draft draft(before);
    draft.note(defect.wall);
    for (const Facing facing : kFacings) {
        const Face& face = before.face(before.faceBeside({defect.wall, facing}));
        if (face.sector && (defect.kind == Kind::NoFrontSide || face.disputed)) draft.impose(face, face.sector);
    }
    return draft.finish();
}

}  // namespace merlon
