#include "core/scene/scene.h"

#include <atomic>

#include "core/base/sorted.h"
#include "core/scene/ground_mesh.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

using Kind = Scene::Piece::Kind;

/// Gives a dense Doom map chunks of a few thousand triangles, and a hundred or so of them.
constexpr float kChunkSpan = 1024;

std::uint64_t nextRevision() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

std::vector<ObjectId> everyObjectOf(const Level& level) {
    std::vector<ObjectId> ids;
    for (const auto& [id, object] : level.objects) ids.push_back(id);
    return ids;
}

bool hasAreaOf(const Face& face, const std::vector<SectorId>& sorted) {
    return std::any_of(face.areas.begin(), face.areas.end(),
                       [&](const Area& area) { return containsSorted(sorted, area.sector); });
}

/// Whether the change shows in meshes of records that have not changed themselves.
bool changesEverything(const Level& before, const Level& after) {
    const auto lacks = [](const Level& one, const Level& other) {
        for (const auto& [id, terrain] : other.terrains) {
            if (!one.terrains.contains(id)) return true;
        }
        return false;
    };
    return before.settings->layers != after.settings->layers || before.isOpenAir() != after.isOpenAir() ||
           lacks(before, after) || lacks(after, before);
}

}  // namespace

Scene::Scene(const Topology& topology, AssetsPtr assets, Layers layers)
    : topology_(topology), slopes_(topology), assets_(std::move(assets)), layers_(layers) {
    const MeshSource from = source();
    for (const auto& [id, face] : topology.faces()) put({Kind::Face, id.value}, faceMesh(from, *face));
    for (const auto& [id, wall] : topology.level().walls) put({Kind::Wall, id.value}, wallMesh(from, id));
    putProps(everyObjectOf(topology.level()));
}

Box Scene::update(const Topology& topology) {
    if (changesEverything(topology_.level(), topology.level())) {
        *this = Scene(topology, assets_, layers_);
        return Box::around({}, kCoordinateRange * kUnit);
    }
    const Topology before = std::exchange(topology_, topology);
    const Level& level = topology_.level();
    const Changes changes = Changes::between(before.level(), level);
    const Slopes slopesBefore = std::exchange(slopes_, Slopes(topology_));
    std::vector<SectorId> sectors = Slopes::differences(slopesBefore, slopes_);
    sectors.insert(sectors.end(), changes.sectors.begin(), changes.sectors.end());
    sortUnique(sectors);
    const MeshSource from = source();

    Box floors;
    std::vector<FaceId> faces = Topology::Faces::differences(before.faces(), topology_.faces());
    if (!sectors.empty()) {
        for (const auto& [id, face] : topology_.faces()) {
            if (hasAreaOf(*face, sectors)) faces.push_back(id);
        }
        sortUnique(faces);
    }
    for (const WallId id : changes.walls) {
        // A roof covers the pillars in its sector, but not the other sectors.
        const Wall* was = before.level().walls.find(id);
        if (!was || !level.walls.contains(id) || was->isOpening() == level.walls[id].isOpening()) continue;
        for (const Facing facing : kFacings) {
            const SectorId sector = level.sectorOn({id, facing});
            if (sector && level.sectors[sector].isRoofed()) faces.push_back(topology_.faceBeside({id, facing}));
        }
    }
    sortUnique(faces);
    Box changed;
    for (const FaceId id : faces) {
        const Face& face = topology_.faces().contains(id) ? topology_.face(id) : before.face(id);
        const Box covered = put({Kind::Face, id.value}, topology_.faces().contains(id) ? faceMesh(from, face) : Mesh());
        floors.add(covered);
        // Terrain is large and slow to paint, and where only its outline has moved, its walls say how far that reaches.
        if (!level.terrainOf(face.sector) || containsSorted(sectors, face.sector)) changed.add(covered);
    }
    std::vector<WallId> walls = before.wallsMovedBy(changes);
    // A new side or sector is used only by walls or sides that have changed too, so those need no search.
    std::erase_if(sectors,
                  [&](SectorId id) { return !before.level().sectors.contains(id) || !level.sectors.contains(id); });
    std::vector<SideId> sides = level.sidesNaming(sectors);
    std::copy_if(changes.sides.begin(), changes.sides.end(), std::back_inserter(sides),
                 [&](SideId id) { return before.level().sides.contains(id) && level.sides.contains(id); });
    for (const WallId id : level.wallsUsing(sides)) walls.push_back(id);
    std::vector<ObjectId> objects = changes.header ? everyObjectOf(level) : std::vector<ObjectId>();
    changed.add(followGround(before, walls, objects));
    sortUnique(walls);
    for (const WallId id : walls) {
        put({Kind::Wall, id.value}, level.walls.contains(id) ? wallMesh(from, id) : Mesh());
        for (const WallIndex* index : {&before.walls(), &topology_.walls()}) {
            if (const Segment* segment = index->find(id)) changed.add(segment->box());
        }
    }

    objects.insert(objects.end(), changes.objects.begin(), changes.objects.end());
    if (!floors.empty()) {
        floors = floors.grown(kUnit);
        for (const auto& [id, object] : level.objects) {
            if (!floors.contains(object.at)) continue;
            const SectorId sector = topology_.sectorAt(object.at);
            if (sector != before.sectorAt(object.at) || containsSorted(sectors, sector)) objects.push_back(id);
        }
    }
    changed.add(putProps(level.withDescendants(std::move(objects))));
    return changed;
}

Box Scene::followGround(const Topology& before, std::vector<WallId>& walls, std::vector<ObjectId>& objects) const {
    const Level& level = topology_.level();
    Box changed;
    for (const Box& box : groundDifferences(before, topology_)) changed.add(box);
    if (changed.empty()) return changed;
    topology_.walls().touching(changed, [&](WallId id, const Segment&) {
        const bool onGround =
            level.terrainOf(level.sectorOn({id, Facing::Front})) || level.terrainOf(level.sectorOn({id, Facing::Back}));
        if (onGround && !(level.isHorizon(id) && level.isOpenAir())) walls.push_back(id);
    });
    for (const auto& [id, object] : level.objects) {
        if (changed.contains(object.at)) objects.push_back(id);
    }
    return changed;
}

bool Scene::hides(const Item& item) const { return layers_ == Layers::Shown && isHidden(topology_, item); }

Box Scene::putProps(const std::vector<ObjectId>& objects) {
    std::vector<Prop> made;
    std::vector<ObjectId> gone;
    Box changed;
    for (const ObjectId id : objects) {
        const Prop* old = props_.find(id);
        if (topology_.level().objects.contains(id) && !hides(id)) {
            made.emplace_back(source(), id);
            changed.add(made.back().bounds.plan());
        } else {
            gone.push_back(id);
        }
        if (old) changed.add(old->bounds.plan());
    }
    props_.change(std::move(made), gone);
    return changed;
}

const Mesh* Scene::find(Piece piece) const {
    const auto home = homes_.find(packed(piece));
    return home == homes_.end() ? nullptr : &chunks_.at(home->second).meshes.at(piece);
}

Box Scene::put(Piece piece, Mesh mesh) {
    std::erase_if(mesh.patches, [&](const Patch& patch) { return hides(patch.item); });
    Box covered = mesh.bounds.plan();
    if (const auto home = homes_.find(packed(piece)); home != homes_.end()) {
        Chunk& chunk = chunks_.at(home->second);
        const auto old = chunk.meshes.find(piece);
        covered.add(old->second.bounds.plan());
        if (old->second == mesh) return covered;
        chunk.meshes.erase(old);
        chunk.revision = nextRevision();
        if (chunk.meshes.empty()) chunks_.erase(home->second);
        homes_.erase(home);
    }
    if (mesh.patches.empty()) return covered;
    const auto cell = [&](std::size_t axis) {
        return static_cast<int>(std::floor((mesh.bounds.low.at(axis) + mesh.bounds.high.at(axis)) / 2 / kChunkSpan));
    };
    const ChunkKey key(cell(0), cell(1));
    Chunk& chunk = chunks_[key];
    chunk.bounds.add(mesh.bounds);
    chunk.revision = nextRevision();
    chunk.meshes.emplace(piece, std::move(mesh));
    homes_[packed(piece)] = key;
    return covered;
}

Bounds Scene::boundsOf(const Mesh& mesh, const Patch& patch) const {
    Bounds bounds;
    for (const MeshVertex& vertex : mesh.verticesOf(patch)) bounds.add(vertex.position);
    if (patch.look != Patch::Look::Ground) return bounds;
    const Terrain& ground = *topology_.groundOf(patch.item.sector());
    const auto [low, high] = rangeIn(ground, windowAround(ground, bounds.plan()));
    const double lift = topology_.level().sectors[patch.item.sector()].floor.height;
    bounds.low[2] = static_cast<float>(low + lift);
    bounds.high[2] = static_cast<float>(high + lift);
    return bounds;
}

Bounds Scene::bounds() const {
    Bounds all;
    for (const auto& [key, chunk] : chunks_) {
        for (const auto& [piece, mesh] : chunk.meshes) {
            for (const Patch& patch : mesh.patches) all.add(boundsOf(mesh, patch));
        }
    }
    for (const auto& [id, prop] : props_.all()) all.add(prop.bounds);
    return all;
}

std::vector<Scene::PatchOf> Scene::patchesOf(const Selection& selection) const {
    std::vector<Piece> pieces;
    for (const WallId id : selection.walls()) pieces.push_back({Kind::Wall, id.value});

    if (std::vector<SectorId> sectors = selection.sectors(); !sectors.empty()) {
        sortUnique(sectors);
        for (const auto& [id, face] : topology_.faces()) {
            if (hasAreaOf(*face, sectors)) pieces.push_back({Kind::Face, id.value});
        }
    }
    std::vector<PatchOf> patches;
    for (const Piece piece : pieces) {
        const Mesh* mesh = find(piece);
        if (!mesh) continue;
        for (const Patch& patch : mesh->patches) {
            if (selection.covers(patch.item)) patches.push_back({mesh, &patch});
        }
    }
    return patches;
}

}  // namespace merlon
