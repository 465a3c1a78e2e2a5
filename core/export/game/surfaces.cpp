#include "core/export/game/surfaces.h"

#include "core/base/sorted.h"
#include "core/formats/image/image_codec.h"
#include "core/render/ground_colours.h"
#include "core/render/rasteriser.h"
#include "core/scene/ground_mesh.h"

namespace merlon {
namespace {

std::int32_t exposureOf(const Exposure& exposure) {
    return static_cast<std::int32_t>(std::clamp(exposure.light, 0, 255) | exposure.airBits() << 8);
}

/// All the walls and floors that never change.
WholeMesh stillSurfacesOf(const Scene& scene, const Lightmap& light, const std::vector<Scene::Piece>& live,
                          Materials& materials) {
    WholeMesh still{9};
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (containsSorted(live, piece)) continue;
            for (const Patch& patch : mesh.patches) {
                if (patch.look == Patch::Look::Ground) continue;
                const std::int32_t material = materials.numberOf(patch.texture, patch.look, patch.opacity, patch.tint);
                for (const std::uint32_t index : mesh.indicesOf(patch))
                    still.indices.push_back(still.vertexCount() + index);
                for (const MeshVertex& vertex : mesh.verticesOf(patch)) {
                    for (const float along : vertex.position) still.values.push_back(quantised(along, kStepsToAUnit));
                    still.values.insert(
                        still.values.end(),
                        {quantised(vertex.u, kStepsToARepeat), quantised(vertex.v, kStepsToARepeat), material,
                         packedNormal(patch.normal), exposureOf(patch.exposure()), light.numberOf(patch.chart)});
                }
            }
        }
    }
    still.weld();
    return still;
}

Json packedGround(const Scene& scene, const Lightmap& light, TerrainId id, double error, Materials& materials,
                  Blobs& blobs) {
    const Topology& topology = scene.topology();
    const Terrain& ground = *topology.ground(id);
    WholeMesh whole{6};
    for (const auto& [faceId, face] : topology.faces()) {
        for (const Area& area : face->areas) {
            const Sector& sector = topology.level().sectors[area.sector];
            const GroundMesh mesh = sector.terrain == id ? simplifiedGround(topology, area, error) : GroundMesh();
            const std::int32_t exposure = exposureOf(scene.source().groundExposure(area.sector));
            const std::int32_t chart = light.numberOf(ChartKey::floorOf(area.sector.value));
            for (const std::uint32_t index : mesh.indices) whole.indices.push_back(whole.vertexCount() + index);
            for (const GroundVertex& vertex : mesh.vertices) {
                for (const float along : vertex.position) whole.values.push_back(quantised(along, kStepsToAUnit));
                whole.values.insert(whole.values.end(), {packedNormal(vertex.normal), exposure, chart});
            }
        }
    }
    whole.weld();

    constexpr int kMostAcross = 2048;
    const int stride = (std::max(ground.samples.columns(), ground.samples.rows()) - 2) / kMostAcross + 1;
    Image shares((ground.samples.columns() - 1) / stride + 1, (ground.samples.rows() - 1) / stride + 1);
    Window{0, 0, shares.width - 1, shares.height - 1}.each([&](int column, int row) {
        const GroundSpot spot = spotAt(ground, column * stride, row * stride);
        shares.at(column, row) = colourOf({spot.shares[1], spot.shares[2], spot.shares[3]});
    });
    const GroundPalette palette(ground, *scene.assets());
    std::vector<Json> layers;
    for (std::size_t i = 0; i < kGroundLayers; ++i) {
        const Texture* texture = palette.textures.at(i);
        layers.push_back(jsonNumbers({1.0 * materials.numberOf(texture), texture->width(), texture->height(),
                                      palette.means.at(i)[0], palette.means.at(i)[1], palette.means.at(i)[2]}));
    }
    Json line;
    line["mesh"] = blobs.mesh("terrain", whole);
    line["shares"] = blobs.plain("terrain", encodePng(shares));
    line["layers"] = layers;
    line["frame"] = jsonNumbers({toUnits(ground.origin.x), toUnits(ground.origin.y), toUnits(ground.cell) * stride});
    return line;
}

}  // namespace

void packSurfaces(const Scene& scene, const Lightmap& light, const std::vector<Scene::Piece>& live, double terrainError,
                  Materials& materials, Blobs& blobs, Json& out) {
    std::vector<Json> grounds;
    for (const auto& [id, box] : groundBoxes(scene.topology()))
        grounds.push_back(packedGround(scene, light, id, terrainError, materials, blobs));
    out["still"] = blobs.mesh("walls and floors", stillSurfacesOf(scene, light, live, materials));
    out["grounds"] = grounds;
}

}  // namespace merlon
