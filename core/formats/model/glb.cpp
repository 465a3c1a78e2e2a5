#include "core/formats/model/glb.h"

#include <tiny_gltf.h>

#include <numbers>
#include <sstream>

#include "core/base/text.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/model/batches.h"

namespace merlon {
namespace {

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// glTF's text is UTF-8; anything else is taken for Latin-1, as old editors wrote it.
std::string utf8(const std::string& text) {
    if (isUtf8(text)) return text;
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    return decodedText(wide);
}

tinygltf::Value extrasOf(const Object& object) {
    tinygltf::Value::Object extras;
    for (const auto& [key, value] : object.extras) {
        const auto* text = std::get_if<std::string>(&value);
        const std::optional<double> number = numberIn(value);
        extras[key.text()] = text     ? tinygltf::Value(utf8(*text))
                             : number ? tinygltf::Value(*number)
                                      : tinygltf::Value(value == Value(true));
    }
    const Thing& thing = object.thing;
    extras["type"] = tinygltf::Value(thing.type);
    extras["angle"] = tinygltf::Value(object.angle);
    if (thing.tag != 0) extras["id"] = tinygltf::Value(thing.tag);
    if (thing.action.special != 0) extras["special"] = tinygltf::Value(thing.action.special);
    for (std::size_t i = 0; i < thing.action.args.size(); ++i) {
        if (thing.action.args.at(i) != 0) extras["arg" + std::to_string(i)] = tinygltf::Value(thing.action.args.at(i));
    }
    for (std::size_t i = 0; i < kThingFlagNames.size(); ++i) {
        if (thing.flags >> i & 1) extras[std::string(kThingFlagNames.at(i))] = tinygltf::Value(true);
    }
    return tinygltf::Value(std::move(extras));
}

class GlbWriter {
public:
    GlbWriter(const Scene& scene, double unitsPerMetre) : scene_(scene), unitsPerMetre_(unitsPerMetre) {}

    std::string bytes() {
        model_.asset.generator = "Merlon";
        tinygltf::Scene root;
        root.name = utf8(scene_.topology().level().origin->mapName);
        tinygltf::Mesh mesh;
        for (const Batch& batch : batchesOf(scene_, unitsPerMetre_)) mesh.primitives.push_back(primitive(batch));
        if (!mesh.primitives.empty()) {
            tinygltf::Node node;
            node.name = mesh.name = "Level";
            node.mesh = append(model_.meshes, std::move(mesh));
            root.nodes.push_back(append(model_.nodes, std::move(node)));
            tinygltf::Sampler sampler;
            sampler.magFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
            sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
            model_.samplers.push_back(sampler);
            model_.buffers.emplace_back().data = std::move(binary_);
        }
        for (const auto& [id, object] : scene_.topology().level().objects)
            root.nodes.push_back(append(model_.nodes, node(id, object)));
        model_.defaultScene = append(model_.scenes, std::move(root));

        std::ostringstream out;
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);
        writer.WriteGltfSceneToStream(&model_, out, false, true);
        return std::move(out).str();
    }

private:
    template <class Items>
    int view(const Items& items, int target) {
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = binary_.size();
        view.byteLength = items.size() * sizeof(items[0]);
        view.target = target;
        binary_.resize((view.byteOffset + view.byteLength + 3) / 4 * 4);
        std::memcpy(&binary_[view.byteOffset], items.data(), view.byteLength);
        return append(model_.bufferViews, std::move(view));
    }

    template <class Item>
    int accessor(const std::vector<Item>& items, int type) {
        const bool indices = type == TINYGLTF_TYPE_SCALAR;
        tinygltf::Accessor accessor;
        accessor.bufferView =
            view(items, indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType = indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = type;
        accessor.count = items.size();
        return append(model_.accessors, std::move(accessor));
    }

    int material(const Batch& batch) {
        const auto [known, isNew] = textures_.try_emplace(batch.texture, static_cast<int>(model_.textures.size()));
        if (isNew) {
            tinygltf::Image image;
            image.name = batch.name;
            image.mimeType = "image/png";
            image.bufferView = view(encodePng(batch.texture->image()), 0);
            tinygltf::Texture texture;
            texture.sampler = 0;
            texture.source = append(model_.images, std::move(image));
            model_.textures.push_back(std::move(texture));
        }
        tinygltf::Material material;
        material.name = batch.name;
        material.pbrMetallicRoughness.baseColorTexture.index = known->second;
        material.pbrMetallicRoughness.metallicFactor = 0;
        if (batch.masked) material.alphaMode = "MASK";
        return append(model_.materials, std::move(material));
    }

    tinygltf::Primitive primitive(const Batch& batch) {
        std::vector<Float3> colours;
        for (const float share : batch.brightness) {
            const float linear = std::pow(share, 2.2F);
            colours.push_back({linear, linear, linear});
        }
        Bounds bounds;
        for (const Float3& position : batch.positions) bounds.add(position);
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = accessor(batch.positions, TINYGLTF_TYPE_VEC3);
        model_.accessors.back().minValues.assign(bounds.low.begin(), bounds.low.end());
        model_.accessors.back().maxValues.assign(bounds.high.begin(), bounds.high.end());
        primitive.attributes["NORMAL"] = accessor(batch.normals, TINYGLTF_TYPE_VEC3);
        primitive.attributes["TEXCOORD_0"] = accessor(batch.coordinates, TINYGLTF_TYPE_VEC2);
        primitive.attributes["COLOR_0"] = accessor(colours, TINYGLTF_TYPE_VEC3);
        primitive.indices = accessor(batch.indices, TINYGLTF_TYPE_SCALAR);
        primitive.material = material(batch);
        return primitive;
    }

    [[nodiscard]] tinygltf::Node node(ObjectId id, const Object& object) const {
        const std::string& type = scene_.assets()->definitions.thing(object.thing.type).name;
        const double half = object.angle * std::numbers::pi / 360;
        tinygltf::Node node;
        node.name =
            (type.empty() ? "Thing " + std::to_string(object.thing.type) : type) + " #" + std::to_string(id.value);
        node.translation = {toUnits(object.at.x) / unitsPerMetre_, scene_.source().baseOf(object) / unitsPerMetre_,
                            toUnits(-object.at.y) / unitsPerMetre_};
        node.rotation = {0, std::sin(half), 0, std::cos(half)};
        node.extras = extrasOf(object);
        return node;
    }

    const Scene& scene_;
    double unitsPerMetre_;
    tinygltf::Model model_;
    std::vector<unsigned char> binary_;
    std::map<const Texture*, int> textures_;
};

}  // namespace

std::string writeGlb(const Scene& scene, double unitsPerMetre) { return GlbWriter(scene, unitsPerMetre).bytes(); }

}  // namespace merlon
