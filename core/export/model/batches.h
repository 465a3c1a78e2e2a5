#pragma once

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
    /// The joint of each vertex, for a model with a plain rig.
    std::vector<std::uint32_t> bones;
    float opacity = 1;
};

/// How far, in map units, exported terrain may lie above or below its samples.
constexpr double kDefaultTerrainError = 2;

/// In order of name. Each terrain is one batch, with its blended textures baked into one.
[[nodiscard]] std::vector<Batch> batchesOf(const Scene& scene, double unitsPerMetre,
                                           double terrainError = kDefaultTerrainError);

/// Both faces of each wall that blocks but is not solid to look at: fences, barriers and horizons.
[[nodiscard]] Batch barriersOf(const Scene& scene, double unitsPerMetre);
/// One for each part of a model that stands in that pose. Their names are not yet different from one another's.
[[nodiscard]] std::vector<Batch> batchesOf(const ModelMesh& mesh, const Pose& pose, Colour tint, double unitsPerMetre);

[[nodiscard]] Float3 toModelAxes(const Float3& position, double unitsPerMetre);

}  // namespace merlon
