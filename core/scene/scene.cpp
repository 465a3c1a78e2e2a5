#include "core/scene/scene.h"

#include <atomic>

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"
#include "core/scene/dirty_set.h"
#include "core/scene/ground_mesh.h"
#include "core/topology/layers.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

using PieceKind = Scene::Piece::Kind;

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

/// Whether the change shows in meshes of records that have not changed themselves.
bool changesEverything(const Level& before, const Level& after) {
    const auto lacks = [](const Level& one, const Level& other) {
        for (const auto& [id, terrain] : other.terrains) {
            if (!one.terrains.contains(id)) return true;
        }
        return false;
    };
    const auto outside = [](const Level& level) {
        return level.settings->environment.number(property::kOutsideLight, -1);
    };
    return before.settings->layers != after.settings->layers || outside(before) != outside(after) ||
           before.isOpenAir() != after.isOpenAir() ||
           before.origin->hasHexenActions() != after.origin->hasHexenActions() || lacks(before, after) ||
           lacks(after, before);
}

}  // namespace

struct Scene::Outdated {
    Shared<Transfers> transfers;
    DirtySet dirty;
};

Scene::Outdated Scene::outdatedBy(const Topology& topology) const {
    const Level& level = topology.level();
    Changes changes = Changes::between(topology_.level(), level);
    Shared<Transfers> transfers = transfers_;
    std::vector<SectorId> restyled;
    std::vector<WallId> faded;
    if (transfers->mayDiffer(topology, changes, assets_->definitions)) {
        transfers = Transfers(topology, *assets_);
        Transfers::addDifferences(*transfers_, *transfers, restyled, faded);
    }
    DirtySet dirty(topology_, topology, std::move(changes), restyled, faded);
    for (const WallId id : dirty.changes.walls) {
        // A roof covers the pillars in its sector, but not the other sectors.
        const Wall* was = topology_.level().walls.find(id);
        if (!was || !level.walls.contains(id) || was->isOpening() == level.walls[id].isOpening()) continue;
        for (const Facing facing : kFacings) {
            const SectorId sector = level.sectorOn({id, facing});
            if (sector && level.sectors[sector].isRoofed()) dirty.faces.push_back(topology.faceBeside({id, facing}));
        }
    }
    sortUnique(dirty.faces);
    return {std::move(transfers), std::move(dirty)};
}

Scene::Scene(const Topology& topology, AssetsPtr assets, Layers layers)
    : topology_(topology),
      assets_(std::move(assets)),
      layers_(layers),
      transfers_(Transfers(topology_, *assets_)),
      directions_(std::make_shared<Directions>(topology_.level())) {
    expectCheckpoints(topology.faces().size() + topology.level().walls.size() + topology.level().objects.size());
    const MeshSource from = source();
    for (const auto& [id, face] : topology.faces()) put({PieceKind::Face, id.value}, faceMesh(from, *face));
    for (const auto& [id, wall] : topology.level().walls) put({PieceKind::Wall, id.value}, wallMesh(from, id));
    putProps(everyObjectOf(topology.level()));
}

bool Scene::isFarFrom(const Topology& topology) const {
    if (isLargeChange(topology_, topology, kMostAtOnce, kMostEdgesAtOnce)) return true;
    const Level& level = topology.level();
    const Level& own = topology_.level();
    const bool changesEveryProp = own.settings != level.settings || own.origin != level.origin;
    if ((changesEveryProp && level.objects.size() > kMostAtOnce) ||
        (changesEverything(own, level) && level.walls.size() > kMostAtOnce))
        return true;
    // A few records may show in many places: a slab in its hosts, a slope or a transfer in the sectors with its tag.
    const DirtySet dirty = outdatedBy(topology).dirty;
    return std::max({edgesRound(topology, dirty.faces), dirty.walls.size(), dirty.objects.size()}) > kMostEdgesAtOnce;
}

Box Scene::update(const Topology& topology) {
    if (changesEverything(topology_.level(), topology.level())) {
        ThingFilter filter = thingFilter_;
        const std::optional<Storey> storey = storey_;
        *this = Scene(topology, assets_, layers_);
        storey_ = storey;
        setThingFilter(std::move(filter));
        return Box::around({}, kCoordinateRange * kUnit);
    }
    const Outdated outdated = outdatedBy(topology);
    const DirtySet& dirty = outdated.dirty;
    const Topology before = std::exchange(topology_, topology);
    const Level& level = topology_.level();
    transfers_ = outdated.transfers;
    const bool isRedirected = Directions::mayDiffer(before.level(), level, dirty.changes.objects);
    if (isRedirected) directions_ = std::make_shared<Directions>(level);
    const MeshSource from = source();

    Box changed = dirty.ground;
    for (const FaceId id : dirty.faces) {
        const Face& face = topology_.faces().contains(id) ? topology_.face(id) : before.face(id);
        const Box covered =
            put({PieceKind::Face, id.value}, topology_.faces().contains(id) ? faceMesh(from, face) : Mesh());

        // Terrain is large and slow to paint, and where only its outline has moved, its walls say how far that reaches.
        if (!level.terrainOf(face.sector) || containsSorted(dirty.sectors, face.sector)) changed.add(covered);
    }
    for (const WallId id : dirty.walls) {
        // A horizon under an open sky shows nothing, however long it is and whatever the ground does.
        if (level.isOpenAir() && !containsSorted(dirty.movedWalls, id) && level.isHorizon(id) &&
            !find({PieceKind::Wall, id.value}))
            continue;
        put({PieceKind::Wall, id.value}, level.walls.contains(id) ? wallMesh(from, id) : Mesh());
        for (const WallIndex* index : {&before.walls(), &topology_.walls()}) {
            if (const Segment* segment = index->find(id)) changed.add(segment->box());
        }
    }

    std::vector<ObjectId> objects = dirty.changes.header ? everyObjectOf(level) : std::vector<ObjectId>();
    objects.insert(objects.end(), dirty.objects.begin(), dirty.objects.end());
    if (isRedirected) {
        for (const auto& [id, object] : level.objects) {
            if (!object.name.empty() || object.component(component::kScript)) objects.push_back(id);
        }
    }
    changed.add(putProps(level.withDescendants(std::move(objects))));
    return changed;
}

void Scene::setThingFilter(ThingFilter filter) {
    if (filter == thingFilter_) return;
    thingFilter_ = std::move(filter);
    putProps(everyObjectOf(topology_.level()));
}

bool Scene::hides(const Item& item) const {
    const Object* object = topology_.level().objects.find(item.object());
    if (object && object->isTracing() && layers_ == Layers::All) return true;
    if (object && !thingFilter_.passes(*object, assets_->definitions)) return true;
    return layers_ == Layers::Shown && isHidden(topology_, item);
}

Box Scene::putProps(const std::vector<ObjectId>& objects) {
    if (objects.empty()) return {};
    std::vector<Prop> made;
    std::vector<ObjectId> gone;
    Box changed;
    for (const ObjectId id : objects) {
        checkpoint();
        const Prop* old = props_->find(id);
        if (topology_.level().objects.contains(id) && !hides(id)) {
            made.emplace_back(source(), id);
            changed.add(made.back().bounds.plan());
        } else {
            gone.push_back(id);
        }
        if (old) changed.add(old->bounds.plan());
    }
    props_.writable().change(std::move(made), gone);
    return changed;
}

const Scene::ChunkKey* Scene::chunkOf(Piece piece) const {
    return homes_.at(static_cast<std::size_t>(piece.kind)).find(Id<Piece>(piece.id));
}

const Mesh* Scene::find(Piece piece) const {
    const ChunkKey* key = chunkOf(piece);
    return key ? &chunks_.at(*key).meshes->at(piece) : nullptr;
}

Box Scene::put(Piece piece, Mesh mesh) {
    checkpoint();
    std::erase_if(mesh.patches, [&](const Patch& patch) { return hides(patch.item); });
    Box covered = mesh.bounds.plan();
    auto& homes = homes_.at(static_cast<std::size_t>(piece.kind));
    if (const ChunkKey* home = chunkOf(piece)) {
        Chunk& chunk = chunks_.at(*home);
        const Mesh& old = chunk.meshes->at(piece);
        covered.add(old.bounds.plan());
        if (old == mesh) return covered;
        chunk.meshes.writable().erase(piece);
        chunk.revision = nextRevision();
        if (chunk.meshes->empty()) chunks_.erase(*home);
        homes.erase(Id<Piece>(piece.id));
    }
    if (mesh.patches.empty()) return covered;
    const auto cell = [&](std::size_t axis) {
        return static_cast<int>(std::floor((mesh.bounds.low.at(axis) + mesh.bounds.high.at(axis)) / 2 / kChunkSpan));
    };
    const ChunkKey key(cell(0), cell(1));
    Chunk& chunk = chunks_[key];
    chunk.bounds.add(mesh.bounds);
    chunk.revision = nextRevision();
    chunk.meshes.writable().emplace(piece, std::move(mesh));
    homes.put(Id<Piece>(piece.id), key);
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
    const auto reachesFurther = [&](Bounds other) {
        other.add(all);
        return other != all;
    };
    // The surface of terrain may lie outside the bounds of its mesh and chunk.
    const bool hasTerrain = !topology_.level().terrains.empty();
    for (const auto& [key, chunk] : chunks_) {
        if (!hasTerrain && !reachesFurther(chunk.bounds)) continue;
        for (const auto& [piece, mesh] : *chunk.meshes) {
            for (const Patch& patch : mesh.patches) {
                if (patch.look == Patch::Look::Ground || reachesFurther(mesh.bounds)) all.add(boundsOf(mesh, patch));
            }
        }
    }
    for (const auto& [id, prop] : props_->all()) all.add(prop.bounds);
    return all;
}

std::vector<Scene::PatchOf> Scene::patchesOf(const Selection& selection) const {
    std::vector<Piece> pieces;
    for (const WallId id : selection.walls()) pieces.push_back({PieceKind::Wall, id.value});

    for (const FaceId id : topology_.facesNaming(selection.sectors())) pieces.push_back({PieceKind::Face, id.value});
    std::vector<SectorId> bodies = selection.sectors();
    const Level& level = topology_.level();
    for (const WallId id : selection.walls()) {
        if (level.walls.contains(id) && controlledTag(level.walls[id], *level.origin) != 0)
            bodies.push_back(level.sectorOn({id, Facing::Front}));
    }
    if (const std::vector<SectorId> hosts = hostsOf(topology_, bodies); !hosts.empty()) {
        for (const FaceId id : topology_.facesNaming(hosts)) pieces.push_back({PieceKind::Face, id.value});
        for (const WallSide side : sidesOf(level, hosts)) pieces.push_back({PieceKind::Wall, side.wall.value});
        sortUnique(pieces);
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
