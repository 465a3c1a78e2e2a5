#include "core/scene/picking.h"

#include <set>

#include "core/base/checkpoints.h"
#include "core/base/sorted.h"
#include "core/terrain/sampling.h"
#include "core/topology/layers.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

using ItemKind = Item::Kind;

void pickInTriangle(const Patch& patch, const MeshVertex& a, const MeshVertex& b, const MeshVertex& c, const Ray& ray,
                    std::optional<Hit>& nearest) {
    const auto hit = ray.toTriangle(vectorOf(a.position), vectorOf(b.position), vectorOf(c.position));
    if (!hit || (nearest && hit->distance >= nearest->distance)) return;
    const double u = a.u + (b.u - a.u) * hit->towardB + (c.u - a.u) * hit->towardC;
    const double v = a.v + (b.v - a.v) * hit->towardB + (c.v - a.v) * hit->towardC;
    if (patch.isMasked() && alphaOf(patch.texture->image().sample(u, v)) < 128) return;
    nearest = Hit{patch.item, hit->distance, vectorOf(patch.normal)};
}

/// Calls `visit(patch, a, b, c)`. Terrain is left to `pickGround`.
template <class Visit>
void eachPickableTriangle(const Mesh& mesh, const Visit& visit) {
    for (const Patch& patch : mesh.patches) {
        if (patch.look == Patch::Look::Ground) continue;
        mesh.eachTriangle(
            patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) { visit(patch, a, b, c); });
    }
}

void pickInArea(const Scene& scene, const Area& area, const Ray& ray, std::optional<Hit>& nearest) {
    const Terrain& ground = *scene.topology().groundOf(area.sector);
    const Ray lowered{ray.origin - Vector3(0, 0, scene.topology().level().sectors[area.sector].floor.height),
                      ray.direction};
    if (const auto hit =
            rayToGround(ground, lowered, area.rings[0]->box, nearest ? std::optional(nearest->distance) : std::nullopt,
                        [&](Point point) { return area.contains(point); }))
        nearest = Hit{{area.sector, FlatKind::Floor}, *hit, vectorOf(spotAt(ground, planPoint(ray.at(*hit))).normal)};
}

bool isOutOfReachInPlan(const Scene& scene, const Item& item) {
    const Topology& topology = scene.topology();
    return isUntouchable(topology, item) || (item.wall() && isOffStorey(topology, item.wall(), scene.storey())) ||
           (item.object() && orderOf(topology, item.object(), scene.storey()) != StoreyOrder::Within);
}

/// By its origin, among the objects with a model or among those without.
ObjectId objectAt(const Scene& scene, Point point, Fixed reach, bool withModel) {
    // Things the size of a room would otherwise hide all that is under them.
    constexpr double kWidestGrip = 24;
    std::pair best(std::numeric_limits<double>::infinity(), ObjectId());
    const Box near = Box::around(point, reach + toFixed(kWidestGrip));
    for (const ObjectId id : scene.topology().objectsIn(near)) {
        const Object& object = scene.topology().level().objects[id];
        if ((object.component(component::kModel) != nullptr) != withModel || scene.hides(id) ||
            isOutOfReachInPlan(scene, id))
            continue;
        const double radius = object.thing
                                  ? std::min(scene.assets()->definitions.thing(object.thingType()).radius, kWidestGrip)
                                  : toUnits(reach);
        const double away = distance(point, object.at);
        const bool isInSquare = Box::around(object.at, std::max(toFixed(radius), reach / 2)).contains(point);
        if (isInSquare && away <= best.first) best = {away, id};
    }
    return best.second;
}

std::vector<SectorId> sectorsIn(const Topology& topology, const Box& box) {
    std::set<SectorId> inside;
    std::set<SectorId> outside;
    for (const auto& [id, face] : topology.faces()) {
        for (const Area& area : face->areas) (box.contains(area.rings[0]->box) ? inside : outside).insert(area.sector);
    }
    std::vector<SectorId> whole;
    std::set_difference(inside.begin(), inside.end(), outside.begin(), outside.end(), std::back_inserter(whole));
    return whole;
}

}  // namespace

std::optional<Hit> pickGround(const Scene& scene, const Ray& ray, std::optional<Hit> nearest) {
    const Level& level = scene.topology().level();
    if (level.terrains.empty()) return nearest;
    for (const auto& [id, face] : scene.topology().faces()) {
        for (const Area& area : face->areas) {
            if (level.terrainOf(area.sector) && !scene.hides(area.sector)) pickInArea(scene, area, ray, nearest);
        }
    }
    return nearest;
}

std::optional<Hit> pick(const Scene& scene, const Ray& ray, const Props::Filter& wanted) {
    std::optional<Hit> nearest;
    const auto worthSearching = [&](const Bounds& bounds) {
        const Vector3 margin = Vector3::Constant(0.01);
        const std::optional<double> enters = ray.toBox(vectorOf(bounds.low) - margin, vectorOf(bounds.high) + margin);
        return enters && (!nearest || *enters < nearest->distance);
    };
    for (const auto& [key, chunk] : scene.chunks()) {
        if (!worthSearching(chunk.bounds)) continue;
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (!worthSearching(mesh.bounds)) continue;
            eachPickableTriangle(mesh, [&](const Patch& patch, const MeshVertex& a, const MeshVertex& b,
                                           const MeshVertex& c) { pickInTriangle(patch, a, b, c, ray, nearest); });
        }
    }
    nearest = pickGround(scene, ray, nearest);
    const std::optional<Hit> object =
        scene.props().pick(ray, nearest ? nearest->distance : std::numeric_limits<double>::infinity(), wanted);
    return object ? object : nearest;
}

SurfacePicker::SurfacePicker(const Scene& scene) : scene_(scene) {
    std::vector<BoundsTree::Item> items;
    for (const auto& [key, chunk] : scene.chunks()) {
        items.push_back({chunk.bounds, static_cast<std::uint32_t>(chunks_.size())});
        chunks_.push_back({&chunk});
    }
    tree_ = BoundsTree(std::move(items));
}

void SurfacePicker::Chunk::index() {
    std::vector<BoundsTree::Item> items;
    for (const auto& [piece, mesh] : *source->meshes) {
        eachPickableTriangle(mesh,
                             [&](const Patch& patch, const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
                                 checkpoint();
                                 Bounds bounds;
                                 for (const MeshVertex* corner : {&a, &b, &c}) bounds.add(corner->position);
                                 items.push_back({bounds, static_cast<std::uint32_t>(triangles.size())});
                                 triangles.push_back({&patch, &a, &b, &c});
                             });
    }
    tree = BoundsTree(std::move(items));
    isIndexed = true;
}

std::optional<Hit> SurfacePicker::surfaceOn(const Ray& ray) {
    checkpoint();
    std::optional<Hit> nearest;
    double reach = std::numeric_limits<double>::infinity();
    tree_.along(ray, reach, [&](std::uint32_t number) {
        Chunk& chunk = chunks_[number];
        if (!chunk.isIndexed) chunk.index();
        chunk.tree.along(ray, reach, [&](std::uint32_t triangle) {
            const auto& [patch, a, b, c] = chunk.triangles[triangle];
            pickInTriangle(*patch, *a, *b, *c, ray, nearest);
            if (nearest) reach = nearest->distance;
        });
    });
    return pickGround(scene_, ray, nearest);
}

std::optional<Item> pickInPlan(const Scene& scene, Point point, Fixed reach, PickFilter filter) {
    const Topology& topology = scene.topology();
    const auto wanted = [&](ItemKind kind) { return !filter || *filter == kind; };
    // With one kind to pick there is nothing else to aim past, so the pointer may be further off.
    if (filter) reach *= 3;
    const ObjectId object = wanted(ItemKind::Object) ? objectAt(scene, point, reach, /*withModel=*/false) : ObjectId();
    const double objectAway = object ? distance(point, topology.level().objects[object].at) : toUnits(reach) + 1;
    const WallId wall = topology.walls().nearest(point, reach);
    const Segment segment = wall ? topology.level().segment(wall) : Segment();

    if (wanted(ItemKind::Vertex) && wall && (filter || !isOffStorey(topology, wall, scene.storey()))) {
        // A short wall must keep a middle to be picked by.
        const std::optional<Point> end =
            topology.walls().nearestEnd(point, filter ? reach : std::min(reach, toFixed(segment.length() / 3)));
        const VertexId vertex = end && distance(point, *end) < objectAway ? vertexAt(topology, *end) : VertexId();
        if (vertex && !isUntouchable(topology, vertex)) return vertex;
    }
    if (wanted(ItemKind::Wall) && wall && distance(point, segment.nearest(point)) < objectAway &&
        !isOutOfReachInPlan(scene, wall)) {
        return wall;
    }
    if (object) return object;
    const auto isModel = [&](const Prop& prop) {
        return wanted(ItemKind::Object) && prop.hasModel() && !isOutOfReachInPlan(scene, prop.id);
    };
    if (const auto model =
            scene.props().pick({lifted(point, 2 * kHeightRange), {0, 0, -1}}, 4 * kHeightRange, isModel)) {
        // From so far up, the bias that lets a rug win against its floor outweighs any height, so aim again from close
        // by.
        const Vector3 above = lifted(point, scene.props().find(model->item.object())->bounds.high[2] + 1024);
        return scene.props().pick({above, {0, 0, -1}}, 4 * kHeightRange, isModel).value_or(*model).item;
    }
    // From far off, a sword or a goblin covers too few pixels to be hit.
    const ObjectId missed = wanted(ItemKind::Object) ? objectAt(scene, point, reach, /*withModel=*/true) : ObjectId();
    if (missed) return missed;
    // Someone who picks only sectors gets at those under the slabs.
    const std::optional<SlabView> slab = filter ? std::nullopt : slabInPlan(topology, point, scene.storey());
    const SectorId sector = slab && topology.level().isSlab(slab->body) ? slab->body : topology.sectorAt(point);
    if (sector && wanted(ItemKind::Sector) && !isUntouchable(topology, sector)) return sector;
    return std::nullopt;
}

Selection pickInBox(const Scene& scene, const Box& box, PickFilter filter) {
    const Level& level = scene.topology().level();
    const auto wanted = [&](ItemKind kind) { return !filter || *filter == kind; };
    const std::vector<SectorId> sectors =
        wanted(ItemKind::Sector) ? sectorsIn(scene.topology(), box) : std::vector<SectorId>();
    std::vector<Item> items(sectors.begin(), sectors.end());
    std::set<VertexId> accounted;
    std::set<VertexId> vertices;
    for (const auto& [id, wall] : level.walls) {
        for (const VertexId end : {wall.from, wall.to}) {
            if (wanted(ItemKind::Vertex) && box.contains(level.vertices[end].at)) vertices.insert(end);
        }
        if (!wanted(ItemKind::Wall) || !box.contains(level.segment(id).box())) continue;
        accounted.insert({wall.from, wall.to});
        const auto inSector = [&, id = id](Facing facing) {
            return containsSorted(sectors, level.sectorOn({id, facing}));
        };
        if (!inSector(Facing::Front) && !inSector(Facing::Back)) items.emplace_back(id);
    }
    std::set_difference(vertices.begin(), vertices.end(), accounted.begin(), accounted.end(),
                        std::back_inserter(items));
    for (const auto& [id, object] : level.objects) {
        if (wanted(ItemKind::Object) && box.contains(object.at)) items.emplace_back(id);
    }
    std::erase_if(items, [&](const Item& item) { return scene.hides(item) || isOutOfReachInPlan(scene, item); });
    return Selection(items);
}

}  // namespace merlon
