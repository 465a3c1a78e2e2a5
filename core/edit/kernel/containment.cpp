#include "core/edit/kernel/containment.h"

#include "core/edit/kernel/draft.h"
#include "core/topology/defects.h"

namespace merlon {
namespace {

/// The faces of `own` that are not sound, and that `other` does not have.
std::vector<const Face*> brokenFacesOf(const Topology& own, const Topology& other) {
    std::vector<const Face*> faces;
    for (const FaceId id : Topology::Faces::differences(own.faces(), other.faces())) {
        if (own.faces().contains(id) && !own.face(id).isSound()) faces.push_back(&own.face(id));
    }
    return faces;
}

bool anyOpen(const std::vector<const Face*>& faces) {
    return std::any_of(faces.begin(), faces.end(), [](const Face* face) { return face->open; });
}

std::vector<Defect> defectsOf(const std::vector<const Face*>& faces) {
    std::vector<Defect> defects;
    for (const Face* face : faces) addFaceDefects(*face, defects);
    tidyDefects(defects);
    return defects;
}

bool defectsSpread(const Topology& before, const Topology& after) {
    std::vector<const Face*> now = brokenFacesOf(after, before);
    if (now.empty()) return false;
    std::vector<const Face*> was = brokenFacesOf(before, after);
    if (anyOpen(now) && !anyOpen(was)) return true;
    // Two faces' defects at one place count as one, so the unchanged faces there are counted on both sides.
    for (const Defect& defect : defectsOf(was)) {
        for (const FaceId id : before.facesNear({defect.at, defect.at})) {
            if (!after.faces().contains(id) || after.faces()[id] != before.faces()[id]) continue;
            was.push_back(&before.face(id));
            now.push_back(&before.face(id));
        }
    }
    return defectsOf(now).size() > defectsOf(was).size();
}

bool hasOutline(const std::vector<const Face*>& faces, const Ring& ring) {
    return std::any_of(faces.begin(), faces.end(), [&](const Face* face) {
        return std::any_of(face->rings.begin(), face->rings.end(),
                           [&](const RingPtr& own) { return own->points == ring.points; });
    });
}

/// The broken faces that `after` has and `before` has not, with only the rings that are to be mended.
std::vector<Face> partsToMend(const Topology& before, const Topology& after, bool onlyReshaped) {
    const std::vector<const Face*> was = brokenFacesOf(before, after);
    std::vector<Face> parts;
    for (const Face* face : brokenFacesOf(after, before)) {
        // The walls of an open outline are all that there is of their room.
        if (!face->sector && anyOpen(was)) continue;
        Face& part = parts.emplace_back(*face);
        if (onlyReshaped) std::erase_if(part.rings, [&](const RingPtr& ring) { return hasOutline(was, *ring); });
    }
    return parts;
}

Result<Topology> mend(const Topology& before, const Topology& after, bool onlyReshaped) {
    Draft draft(after);
    // A wall that is crossed has one side for several faces, until it is split.
    for (const Face& part : partsToMend(before, after, onlyReshaped)) {
        for (const RingPtr& ring : part.rings) {
            for (const RingEdge& edge : ring->edges) {
                if (after.cuts().contains(edge.side.wall)) draft.note(edge.side.wall).reshaped = true;
            }
        }
    }
    const Result<Topology> settled = draft.settle();
    if (!settled) return settled.error();
    for (const Face& part : partsToMend(before, *settled, onlyReshaped)) draft.impose(part, part.sector);
    return draft.finishUnchecked();
}

}  // namespace

Topology containDefects(const Topology& before, Topology after) {
    // The first round spares the rings that the edit did not reshape. Splitting walls changes further faces.
    constexpr int kRounds = 6;
    for (int round = 0; round < kRounds && defectsSpread(before, after); ++round) {
        Result<Topology> mended = mend(before, after, round == 0);
        if (!mended) break;
        after = *std::move(mended);
    }
    return after;
}

}  // namespace merlon
