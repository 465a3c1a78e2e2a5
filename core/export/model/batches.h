#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace merlon {

/// All of a level's real surfaces that look alike, in metres and with Y up: map (x, y, z) becomes (x, z, -y).
struct Batch {
    /// The texture's, made safe for a file name and different from every other batch's.
    std::string name;
    /// Null for plain colour.
    const Texture* texture = nullptr;
    bool masked = false;
    bool twoSided = false;
    std::vector<Float3> positions;
    std::vector<Float3> normals;
    /// v runs down.
    std::vector<std::array<float, 2>> coordinates;
    /// Factors on sRGB colour: the sector's light, or a model's own colours.
    std::vector<Float3> colours;
    std::vector<std::uint32_t> indices;
    /// Holds `texture` when that was made for this batch. It then covers the batch once, and does not repeat.
    std::shared_ptr<const Texture> baked;
    /// As `ModelMesh::bones`.
    std::vector<std::uint32_t> bones;
    float opacity = 1;
    /// For the level's own surfaces: each vertex's chart, and its place in the map.
    std::vector<std::pair<ChartKey, Float3>> charted;
};

constexpr double kDefaultUnitsPerMetre = 32;
/// How far, in map units, exported terrain may lie above or below its samples.
constexpr double kDefaultTerrainError = 2;

/// Sorts surfaces into batches by their looks.
class Batcher {
public:
    explicit Batcher(double unitsPerMetre) : unitsPerMetre_(unitsPerMetre) {}

    /// `raised` is in map units.
    void add(const Mesh& mesh, const Patch& patch, float raised = 0);
    void add(Batch batch) { batches_.push_back(std::move(batch)); }
    /// In order of name.
    [[nodiscard]] std::vector<Batch> batches() &&;

private:
    double unitsPerMetre_;
    std::vector<Batch> batches_;
    std::map<std::tuple<Name, const Texture*, bool, float>, std::size_t> places_;
    std::set<std::string> names_;
};

template <class Visit>
void forEachPatch(const Scene& scene, const Visit& visit) {
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            for (const Patch& patch : mesh.patches) visit(mesh, patch);
        }
    }
}

/// Whether it is a surface that the player sees, other than terrain and sky.
[[nodiscard]] bool isExported(const Patch& patch);

/// `box` is round all of it.
[[nodiscard]] Batch terrainBatch(const Scene& scene, TerrainId id, const Box& box, double unitsPerMetre, double error);

/// A sprite as it is seen from the front, round its object's own origin. Nothing for a prop without one.
[[nodiscard]] std::optional<Batch> quadOf(const Prop& prop, double unitsPerMetre);

/// In order of name. Each terrain is one batch, with its blended textures baked into one.
[[nodiscard]] std::vector<Batch> batchesOf(const Scene& scene, double unitsPerMetre,
                                           double terrainError = kDefaultTerrainError);

/// Each wall that blocks but is not solid to look at: fences, barriers, horizons, and walls without a texture.
[[nodiscard]] Batch barriersOf(const Scene& scene, double unitsPerMetre);
/// One for each part of a model that stands in that pose. Their names are not yet different from one another's.
[[nodiscard]] std::vector<Batch> batchesOf(const ModelMesh& mesh, const Pose& pose, Colour tint, double unitsPerMetre);

[[nodiscard]] Float3 toModelAxes(const Float3& position, double unitsPerMetre);

}  // namespace merlon
