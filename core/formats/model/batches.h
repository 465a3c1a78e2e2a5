#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace merlon {

/// All of a level's real surfaces that look alike, in metres and with Y up: map (x, y, z) becomes (x, z, -y).
struct Batch {
    /// The texture's, made safe for a file name and different from every other batch's.
    std::string name;
    const Texture* texture = nullptr;
    bool masked = false;
    std::vector<Float3> positions;
    std::vector<Float3> normals;
    /// v runs down.
    std::vector<std::array<float, 2>> coordinates;
    /// Sector light, as a factor on sRGB colour.
    std::vector<float> brightness;
    std::vector<std::uint32_t> indices;
};

/// In order of name.
[[nodiscard]] std::vector<Batch> batchesOf(const Scene& scene, double unitsPerMetre);

[[nodiscard]] Float3 toModelAxes(const Float3& position, double unitsPerMetre);

}  // namespace merlon
