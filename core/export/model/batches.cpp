#include "core/export/model/batches.h"

#include "core/render/ground_colours.h"
#include "core/render/lighting.h"
#include "core/scene/ground_mesh.h"

namespace merlon {
namespace {

std::string safeName(Name texture) {
    std::string name = texture.empty() ? "UNTEXTURED" : texture.upper().text();
    const auto unsafe = [](char c) { return !(c >= 'A' && c <= 'Z') && !(c >= '0' && c <= '9') && c != '-'; };
    std::replace_if(name.begin(), name.end(), unsafe, '_');
    return name.substr(0, 100);
}

}  // namespace

Batch terrainBatch(const Scene& scene, TerrainId id, const Box& box, double unitsPerMetre, double error) {
    constexpr int kLongestBakedSide = 4096;
    const Topology& topology = scene.topology();
    // In lower case, its name cannot clash with a texture's.
    Batch batch{
        .name = "terrain-" + std::to_string(id.value),
        .baked = std::make_shared<Texture>(bakedGround(*topology.ground(id), *scene.assets(), box, kLongestBakedSide))};
    batch.texture = batch.baked.get();
    const Vector3 northWest = lifted({box.min.x, box.max.y}, 0);
    const Vector3 size = lifted(box.max - box.min, 0);
    for (const auto& [faceId, face] : topology.faces()) {
        for (const Area& area : face->areas) {
            const Sector& sector = topology.level().sectors[area.sector];
            if (sector.terrain != id) continue;
            const float light = brightness(scene.source().groundExposure(area.sector).light);
            const GroundMesh mesh = simplifiedGround(topology, area, error);
            for (const std::uint32_t index : mesh.indices) batch.indices.push_back(batch.positions.size() + index);
            for (const GroundVertex& vertex : mesh.vertices) {
                batch.positions.push_back(toModelAxes(vertex.position, unitsPerMetre));
                batch.normals.push_back(toModelAxes(vertex.normal, 1));
                batch.coordinates.push_back({static_cast<float>((vertex.position[0] - northWest.x()) / size.x()),
                                             static_cast<float>((northWest.y() - vertex.position[1]) / size.y())});
                batch.colours.push_back({light, light, light});
                batch.charted.emplace_back(ChartKey::floorOf(area.sector.value), vertex.position);
            }
        }
    }
    return batch;
}

Float3 toModelAxes(const Float3& position, double unitsPerMetre) {
    const auto metres = [&](float units) { return static_cast<float>(units / unitsPerMetre); };
    return {metres(position[0]), metres(position[2]), metres(0 - position[1])};
}

bool isExported(const Patch& patch) {
    // The pattern that the editor shows on a bare wall is a mark for the designer.
    return patch.isReal() && !(patch.item.tier() && patch.textureName.empty());
}

void Batcher::add(const Mesh& mesh, const Patch& patch, float raised) {
    const bool masked = patch.isMasked() && patch.texture->hasHoles();
    const auto [place, isNew] =
        places_.try_emplace({patch.textureName.upper(), patch.texture, masked, patch.opacity}, batches_.size());
    if (isNew) {
        std::string name = safeName(patch.textureName);
        for (int copy = 2; !names_.insert(name).second; ++copy)
            name = safeName(patch.textureName) + "_" + std::to_string(copy);
        batches_.push_back({.name = name, .texture = patch.texture, .masked = masked, .opacity = patch.opacity});
    }
    Batch& batch = batches_[place->second];
    for (const std::uint32_t index : mesh.indicesOf(patch)) batch.indices.push_back(batch.positions.size() + index);
    for (const MeshVertex& vertex : mesh.verticesOf(patch)) {
        const auto [x, y, z] = vertex.position;
        batch.positions.push_back(toModelAxes({x, y, z + raised}, unitsPerMetre_));
        batch.normals.push_back(toModelAxes(patch.normal, 1));
        batch.coordinates.push_back({vertex.u, vertex.v});
        batch.charted.push_back({patch.chart, {x, y, z + raised}});
        const Shade lit = shadeOf(patch.tint) * brightness(patch.light);
        batch.colours.push_back({lit[0], lit[1], lit[2]});
    }
}

std::vector<Batch> Batcher::batches() && {
    std::erase_if(batches_, [](const Batch& batch) { return batch.indices.empty(); });
    std::ranges::sort(batches_, {}, &Batch::name);
    return std::move(batches_);
}

std::vector<Batch> batchesOf(const Scene& scene, double unitsPerMetre, double terrainError) {
    Batcher batcher(unitsPerMetre);
    forEachPatch(scene, [&](const Mesh& mesh, const Patch& patch) {
        if (isExported(patch)) batcher.add(mesh, patch);
    });
    for (const auto& [id, box] : groundBoxes(scene.topology()))
        batcher.add(terrainBatch(scene, id, box, unitsPerMetre, terrainError));
    return std::move(batcher).batches();
}

std::optional<Batch> quadOf(const Prop& prop, double unitsPerMetre) {
    constexpr double kFarOff = 1e6;
    Prop own = prop;
    own.pose = {.scale = prop.pose.scale};
    const std::optional<Billboard> board = own.billboard({kFarOff, 0, 0});
    if (!board) return std::nullopt;
    Batch batch{.name = "SPRITE",
                .texture = board->texture,
                .masked = board->texture->hasHoles(),
                .twoSided = true,
                .indices = {0, 1, 2, 0, 2, 3}};
    const Shade lit = shadeOf(prop.sprite.value().tint) * brightness(prop.exposure.light);
    for (const MeshVertex& corner : board->corners) {
        batch.positions.push_back(toModelAxes(corner.position, unitsPerMetre));
        batch.normals.push_back({1, 0, 0});
        batch.coordinates.push_back({corner.u, corner.v});
        batch.colours.push_back({lit[0], lit[1], lit[2]});
    }
    return batch;
}

Batch barriersOf(const Scene& scene, double unitsPerMetre) {
    const Level& level = scene.topology().level();
    Batch batch{"barriers"};
    for (const auto& [id, wall] : level.walls) {
        const SectorId sector = level.sectorOn({id, Facing::Front});
        const auto [from, to] = level.segment(id);
        if (!sector || from == to ||
            !(level.isHorizon(id) || (wall.isOpening() && wall.has(kBlocking) && !wall.closed)))
            continue;
        const auto height = [&](FlatKind kind, Point at) { return scene.source().height(sector, kind, at); };
        const Terrain* ground = scene.topology().groundOf(sector);
        const double dip = ground ? rangeIn(*ground, windowAround(*ground, Box::of(from, to))).first +
                                        level.sectors[sector].floor.height
                                  : kHeightRange;
        const double bottom = std::min({dip, height(FlatKind::Floor, from), height(FlatKind::Floor, to)});
        const double top = std::max(height(FlatKind::Ceiling, from), height(FlatKind::Ceiling, to));
        for (const auto& [left, right] : {std::pair(from, to), {to, from}}) {
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
                batch.indices.push_back(batch.positions.size() + corner);
            for (const Vector3& corner :
                 {lifted(left, bottom), lifted(right, bottom), lifted(right, top), lifted(left, top)}) {
                batch.positions.push_back(toModelAxes(floatsOf(corner), unitsPerMetre));
                batch.normals.push_back(
                    toModelAxes(floatsOf(crossed(lifted(right - left, 0), Vector3::UnitZ()).normalized()), 1));
                batch.colours.push_back({1, 1, 1});
            }
        }
    }
    forEachPatch(scene, [&](const Mesh& mesh, const Patch& patch) {
        const bool isSkyWall = patch.look == Patch::Look::Sky && patch.item.tier() == Tier::Middle;
        if (!isSkyWall && (!patch.isReal() || isExported(patch))) return;
        for (const std::uint32_t index : mesh.indicesOf(patch)) batch.indices.push_back(batch.positions.size() + index);
        for (const MeshVertex& vertex : mesh.verticesOf(patch)) {
            batch.positions.push_back(toModelAxes(vertex.position, unitsPerMetre));
            batch.normals.push_back(toModelAxes(patch.normal, 1));
            batch.colours.push_back({1, 1, 1});
        }
    });
    return batch;
}

std::vector<Batch> batchesOf(const ModelMesh& mesh, const Pose& pose, Colour tint, double unitsPerMetre) {
    std::vector<Batch> batches;
    for (const ModelMesh::Part& part : mesh.parts) {
        const bool holed = part.masked && part.shown && part.shown->hasHoles();
        Batch& batch = batches.emplace_back(Batch{safeName(Name(part.name)), part.shown, holed, part.twoSided});
        batch.opacity = part.opacity;
        std::unordered_map<std::uint32_t, std::uint32_t> places;
        for (const std::uint32_t index : std::span(mesh.indices).subspan(part.firstIndex, part.indexCount)) {
            const auto [place, isNew] = places.try_emplace(index, batch.positions.size());
            batch.indices.push_back(place->second);
            if (!isNew) continue;
            const ModelVertex& vertex = mesh.vertices[index];
            const Shade colour = shadeOf(multiplied(vertex.colour, tint));
            batch.positions.push_back(toModelAxes(floatsOf(pose.toWorld(vectorOf(vertex.position))), unitsPerMetre));
            batch.normals.push_back(toModelAxes(floatsOf(pose.normalToWorld(vectorOf(vertex.normal))), 1));
            batch.coordinates.push_back(
                {std::isfinite(vertex.u) ? vertex.u : 0, std::isfinite(vertex.v) ? vertex.v : 0});
            batch.colours.push_back({colour[0], colour[1], colour[2]});
            if (!mesh.bones.empty()) batch.bones.push_back(mesh.bones[index]);
        }
    }
    return batches;
}

}  // namespace merlon
