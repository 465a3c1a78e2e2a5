#include "core/checks/near_problems.h"

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"
#include "core/checks/finders.h"
#include "core/scene/dirty_set.h"
#include "core/topology/poses.h"

namespace merlon {

NearProblems::NearProblems(const Topology& topology, const Definitions& definitions)
    : topology_(topology), definitions_(&definitions) {
    for (const auto& [id, wall] : topology.level().walls) check(id);
    for (const auto& [id, face] : topology.faces()) check(id);
    const Clearance room(topology_, definitions);
    for (const auto& [id, object] : topology.level().objects) check(id, room);
}

void NearProblems::update(const Topology& topology) {
    if (topology.level().terrains.size() != topology_.level().terrains.size()) {
        *this = NearProblems(topology, *definitions_);
        return;
    }
    const Topology before = std::exchange(topology_, topology);
    DirtySet dirty(before, topology_);
    const Clearance room(topology_, *definitions_);
    Box stirred;
    for (const Topology* either : std::array<const Topology*, 2>{&before, &topology_}) {
        for (const WallId id : dirty.movedWalls) {
            const Segment* segment = either->walls().find(id);
            if (!segment) continue;
            stirred.add(segment->box());
            topology_.walls().along(*segment, 0, [&](WallId other, const Segment&) { dirty.walls.push_back(other); });
        }
        for (const ObjectId id : dirty.changes.objects) {
            if (const Object* object = either->level().objects.find(id)) stirred.add(room.bodyOf(*object).grown(kUnit));
        }
        // A thing on an outer wall counts as in its sector, and so goes with that wall.
        for (const WallId id : dirty.walls) {
            const Wall* wall = either->level().walls.find(id);
            if (wall && !wall->isOpening() && !dirty.sectors.empty()) stirred.add(either->level().segment(id).box());
        }
    }
    for (const ObjectId id : room.thingsThatMayTouch(stirred)) dirty.objects.push_back(id);
    sortUnique(dirty.walls);
    sortUnique(dirty.objects);
    for (const WallId id : dirty.walls) check(id);
    for (const FaceId id : dirty.faces) check(id);
    for (const ObjectId id : dirty.objects) check(id, room);
}

void NearProblems::check(WallId id) {
    checkpoint();
    walls_.erase(id);
    const Level& level = topology_.level();
    if (!level.walls.contains(id)) return;
    OfWall found;
    addWallDefects(topology_, id, found.defects);
    for (const Facing facing : kFacings) {
        const SectorId sector = level.sectorOn({id, facing});
        if (!sector) continue;
        const Point corner = level.segment({id, facing}).from;
        const auto height = [&](FlatKind kind) { return heightOf(topology_, sector, kind, corner); };
        if (height(FlatKind::Floor) > height(FlatKind::Ceiling) + 0.5) found.inverted.push_back({id, facing});
        for (const Tier tier : kTiers) {
            if (needsTexture(topology_, {id, facing}, tier)) found.bare.emplace_back(WallSide{id, facing}, tier);
        }
    }
    if (!found.defects.empty() || !found.bare.empty() || !found.inverted.empty()) walls_[id] = std::move(found);
}

void NearProblems::check(FaceId id) {
    faces_.erase(id);
    if (topology_.faces().contains(id) && !topology_.face(id).isSound()) addFaceDefects(topology_.face(id), faces_[id]);
}

void NearProblems::check(ObjectId id, const Clearance& room) {
    things_.erase(id);
    const Object* object = topology_.level().objects.find(id);
    if (!object || !object->thing) return;
    if (const Clearance::Trouble trouble = room.troubleOf(*object, id); trouble != Clearance::Trouble::None)
        things_[id] = trouble;
}

std::vector<Problem> NearProblems::listWith(std::vector<Problem> far) const {
    std::vector<Defect> defects;
    std::vector<Item> bare;
    std::vector<WallSide> inverted;
    for (const auto& [id, found] : walls_) {
        defects.insert(defects.end(), found.defects.begin(), found.defects.end());
        bare.insert(bare.end(), found.bare.begin(), found.bare.end());
        inverted.insert(inverted.end(), found.inverted.begin(), found.inverted.end());
    }
    for (const auto& [id, found] : faces_) defects.insert(defects.end(), found.begin(), found.end());
    tidyDefects(defects);
    std::vector<Problem> problems;
    for (const Defect& defect : defects) problems.push_back(problemOf(topology_.level(), defect));
    reportInverted(topology_.level(), inverted, problems);
    reportBare(topology_, *definitions_, bare, problems);
    reportThings(topology_, *definitions_, things_, problems);
    std::move(far.begin(), far.end(), std::back_inserter(problems));
    std::stable_sort(problems.begin(), problems.end(), [](const Problem& a, const Problem& b) {
        return std::pair(!a.isError, a.kind) < std::pair(!b.isError, b.kind);
    });
    return problems;
}

}  // namespace merlon
