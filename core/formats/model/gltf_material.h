#pragma once

#include <tiny_gltf.h>

#include "core/assets/texture_library.h"
#include "core/formats/refusal.h"

namespace merlon {

/// What Merlon shows of a glTF material, whichever of the two shading models it is written in.
struct GltfMaterial {
    std::string name;
    /// In linear light, and last the opacity.
    std::array<double, 4> colour{1, 1, 1, 1};
    bool twoSided = false;
    /// The index of its picture, or -1.
    int image = -1;
    Sampling sampling;
    /// Which of a mesh's sets of texture coordinates it uses.
    int coordinates = 0;

    /// An index of -1 is the default material. Throws a `Refusal` for what does not exist.
    GltfMaterial(const tinygltf::Model& file, int index);

    /// After the material's texture transform.
    [[nodiscard]] std::pair<float, float> placed(float u, float v) const;

private:
    void readTexture(const tinygltf::Model& file, int texture);
    void readTransform(const tinygltf::Value& transform);

    double cosine_ = 1;
    double sine_ = 0;
    std::array<double, 2> scale_{1, 1};
    std::array<double, 2> offset_{0, 0};
};

template <class Item>
const Item& itemOf(const std::vector<Item>& items, int index, const char* what) {
    if (index < 0 || index >= std::ssize(items))
        throw Refusal(std::string(what) + " " + std::to_string(index) + " does not exist");
    return items[index];
}

/// These give a null value for what is not there.
[[nodiscard]] const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name);
[[nodiscard]] const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key);
/// The number, or that one of a list of numbers.
[[nodiscard]] double numberOr(double fallback, const tinygltf::Value& value, int index = 0);

}  // namespace merlon
