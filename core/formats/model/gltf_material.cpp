#include "core/formats/model/gltf_material.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace merlon {
namespace {

const tinygltf::Value kNoValue;

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

}  // namespace

const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? kNoValue : found->second;
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key) {
    return object.Has(key) ? object.Get(key) : kNoValue;
}

double numberOr(double fallback, const tinygltf::Value& value, int index) {
    const tinygltf::Value& number = index < static_cast<int>(value.ArrayLen()) ? value.Get(index) : value;
    return number.IsNumber() ? std::clamp(number.GetNumberAsDouble(), -1e9, 1e9) : fallback;
}

GltfMaterial::GltfMaterial(const tinygltf::Model& file, int index) {
    sampling.alpha = Sampling::Alpha::Ignored;
    if (index < 0) return;
    const tinygltf::Material& own = itemOf(file.materials, index, "material");
    name = own.name;
    twoSided = own.doubleSided;
    const tinygltf::Value& glossy = extensionIn(own.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.IsObject()) {
        const tinygltf::Value& diffuse = memberOf(glossy, "diffuseTexture");
        for (int i = 0; i < 4; ++i) colour.at(i) = numberOr(1, memberOf(glossy, "diffuseFactor"), i);
        readTexture(file, static_cast<int>(numberOr(-1, memberOf(diffuse, "index"))));
        coordinates = static_cast<int>(numberOr(0, memberOf(diffuse, "texCoord")));
        readTransform(memberOf(memberOf(diffuse, "extensions"), "KHR_texture_transform"));
    } else {
        const tinygltf::PbrMetallicRoughness& metallic = own.pbrMetallicRoughness;
        std::copy_n(metallic.baseColorFactor.begin(), std::min(colour.size(), metallic.baseColorFactor.size()),
                    colour.begin());
        readTexture(file, metallic.baseColorTexture.index);
        coordinates = metallic.baseColorTexture.texCoord;
        readTransform(extensionIn(metallic.baseColorTexture.extensions, "KHR_texture_transform"));
    }
    const double factor = std::clamp(std::exchange(colour[3], 1), 0.0, 1.0);
    if (own.alphaMode == "BLEND") {
        sampling.alpha = Sampling::Alpha::Blended;
        colour[3] = factor;
    } else if (own.alphaMode == "MASK") {
        sampling.alpha = Sampling::Alpha::Cut;
        sampling.cutoff = static_cast<float>(std::clamp(own.alphaCutoff / std::max(factor, 1e-6), 0.0, 2.0));
        if (factor < own.alphaCutoff) colour[3] = 0;
    }
}

void GltfMaterial::readTexture(const tinygltf::Model& file, int texture) {
    if (texture < 0) return;
    const tinygltf::Texture& own = itemOf(file.textures, texture, "texture");
    image = own.source;
    if (image < 0)
        image = static_cast<int>(numberOr(-1, memberOf(extensionIn(own.extensions, "EXT_texture_webp"), "source")));
    if (own.sampler < 0) return;
    const tinygltf::Sampler& sampler = itemOf(file.samplers, own.sampler, "sampler");
    sampling.wrap = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
}

void GltfMaterial::readTransform(const tinygltf::Value& transform) {
    coordinates = static_cast<int>(numberOr(coordinates, memberOf(transform, "texCoord")));
    cosine_ = std::cos(numberOr(0, memberOf(transform, "rotation")));
    sine_ = std::sin(numberOr(0, memberOf(transform, "rotation")));
    for (int axis = 0; axis < 2; ++axis) {
        scale_.at(axis) = numberOr(1, memberOf(transform, "scale"), axis);
        offset_.at(axis) = numberOr(0, memberOf(transform, "offset"), axis);
    }
}

std::pair<float, float> GltfMaterial::placed(float u, float v) const {
    const auto single = [](double number) { return static_cast<float>(std::clamp(number, -1e9, 1e9)); };
    return {single(cosine_ * u * scale_[0] + sine_ * v * scale_[1] + offset_[0]),
            single(cosine_ * v * scale_[1] - sine_ * u * scale_[0] + offset_[1])};
}

}  // namespace merlon
