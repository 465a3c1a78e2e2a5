#include "core/scene/dirty_set.h"

#include "core/base/sorted.h"
#include "core/scene/ground_mesh.h"
#include "core/scene/thresholds.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {

namespace {

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// No point outside this is in another sector than before: from there, the same unchanged sides can be reached. Only
/// where sides disagree may a whole face change over.
Box reachOfChange(const Topology& before, const Topology& after, const std::vector<WallId>& walls,
                  const std::vector<FaceId>& faces) {
    Box box;
    for (const Topology* topology : {&before, &after}) {
        for (const WallId id : walls) {
            if (const Segment* segment = topology->walls().find(id)) box.add(segment->box());
        }
        for (const FaceId id : faces) {
            const Shared<Face>* face = topology->faces().find(id);
            if (!face || (*face)->isSound()) continue;
            for (const RingPtr& ring : (*face)->rings) box.add(ring->box);
        }
    }
    return box.empty() ? box : box.grown(kUnit);
}

/// The sectors whose 3D floors come from any of these walls, or did.
std::vector<SectorId> controlledBy(const Topology& before, const Topology& after, const std::vector<WallId>& walls) {
    std::vector<int> tags;
    for (const Level* level : {&before.level(), &after.level()}) {
        for (const WallId id : walls) {
            if (const Wall* wall = level->walls.find(id)) tags.push_back(controlledTag(*wall, *level->origin));
        }
    }
    sortUnique(tags);
    std::erase(tags, 0);
    std::vector<SectorId> sectors;
    for (const int tag : tags) append(sectors, after.level().sectorsTagged(tag));
    return sectors;
}

/// Those beside any of the walls, in either level. Their roofs have the light of what is round them.
std::vector<SectorId> roofedBeside(const Level& before, const Level& after, const std::vector<WallId>& walls) {
    std::vector<SectorId> roofed;
    for (const Level* level : {&before, &after}) {
        for (const WallId id : walls) {
            if (!level->walls.contains(id)) continue;
            for (const Facing facing : kFacings) {
                const SectorId sector = level->sectorOn({id, facing});
                if (after.sectors.contains(sector) && after.sectors[sector].isRoofed()) roofed.push_back(sector);
            }
        }
    }
    sortUnique(roofed);
    return roofed;
}

}  // namespace

DirtySet::DirtySet(const Topology& before, const Topology& after)
    : DirtySet(before, after, Changes::between(before.level(), after.level()), {}, {}) {}

DirtySet::DirtySet(const Topology& before, const Topology& after, Changes between,
                   const std::vector<SectorId>& moreSectors, const std::vector<WallId>& moreWalls)
    : changes(std::move(between)),
      sectors(Slopes::differences(before.slopes(), after.slopes())),
      faces(Topology::Faces::differences(before.faces(), after.faces())),
      movedWalls(before.wallsMovedBy(changes)),
      walls(movedWalls),
      objects(changes.objects) {
    const Level& level = after.level();
    append(sectors, changes.sectors);
    append(sectors, moreSectors);
    append(walls, moreWalls);
    append(sectors, hostsOf(after, sectors));
    if (!before.controlWalls().empty() || !after.controlWalls().empty()) {
        append(sectors, controlledBy(before, after, changes.walls));
        append(sectors, controlledBy(before, after, level.wallsUsing(changes.sides)));
    }
    sortUnique(sectors);
    append(walls, level.wallsUsing(changes.sides));
    for (const ObjectId id : after.objectsIn(reachOfChange(before, after, walls, faces))) {
        if (after.sectorAt(level.objects[id].at) != before.sectorAt(level.objects[id].at)) objects.push_back(id);
    }

    append(walls, level.wallsUsing(level.sidesNaming(sectors)));
    if (const std::vector<SectorId> roofed = roofedBeside(before.level(), level, walls); !roofed.empty()) {
        append(walls, level.wallsUsing(level.sidesNaming(roofed)));
        append(faces, after.facesNaming(roofed));
    }
    Box floors;
    for (const FaceId id : after.facesNaming(sectors)) {
        faces.push_back(id);
        for (const Area& area : after.face(id).areas) floors.add(area.rings[0]->box.grown(kUnit));
    }
    for (const ObjectId id : after.objectsIn(floors)) {
        if (containsSorted(sectors, after.sectorAt(level.objects[id].at))) objects.push_back(id);
    }

    // An object that has been moved off the edge of its storey still goes by that slab's height.
    if (std::ranges::any_of(changes.sectors, [&](SectorId id) { return before.level().isSlab(id); }))
        append(objects, level.objectsOn(changes.sectors));
    for (const Box& box : groundDifferences(before, after)) ground.add(box);
    after.walls().touching(ground, [&](WallId id, const Segment&) {
        if (level.terrainOf(level.sectorOn({id, Facing::Front})) || level.terrainOf(level.sectorOn({id, Facing::Back})))
            walls.push_back(id);
    });
    append(objects, after.objectsIn(ground));
    for (const ObjectId id : level.withDescendants(objects)) {
        for (const Object* object : {before.level().objects.find(id), level.objects.find(id)}) {
            if (!object || !object->isGroundTile()) continue;
            after.walls().touching(Box::around(object->at, kTileReach), [&](WallId wall, const Segment&) {
                if (!level.walls[wall].back) walls.push_back(wall);
            });
        }
    }
    sortUnique(faces);
    sortUnique(walls);
    sortUnique(objects);
}

std::size_t edgesRound(const Topology& topology, const std::vector<FaceId>& faces) {
    std::size_t edges = 0;
    for (const FaceId id : faces) {
        if (!topology.faces().contains(id)) continue;
        for (const RingPtr& ring : topology.face(id).rings) edges += ring->edges.size();
    }
    return edges;
}

bool isLargeChange(const Topology& before, const Topology& after, std::size_t mostRecords, std::size_t mostEdges) {
    // Two large edits that come to the same level share no faces.
    std::vector<FaceId> faces = Topology::Faces::differences(before.faces(), after.faces(), mostRecords);
    if (faces.size() == mostRecords || Changes::exceed(before.level(), after.level(), mostRecords)) return true;
    // A face is dealt with as a whole, however little of it has changed.
    append(faces, after.facesNaming(Changes::between(before.level(), after.level()).sectors));
    sortUnique(faces);
    return edgesRound(after, faces) > mostEdges;
}

}  // namespace merlon
