#include "core/export/model/glb.h"

#include <Eigen/Geometry>
#include <numbers>
#include <sstream>

#include "core/base/text.h"
#include "core/edit/objects/objects.h"
#include "core/export/model/batches.h"
#include "core/export/model/glb_parts.h"
#include "core/formats/image/image_codec.h"
#include "core/render/lighting.h"

namespace merlon {
namespace {

tinygltf::Value valueOf(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return tinygltf::Value(gltfText(*text));
    const std::optional<double> number = numberIn(value);
    return number ? tinygltf::Value(*number) : tinygltf::Value(value == Value(true));
}

/// With the defaults filled in, so that a game needs no definitions. A file goes by its name alone.
tinygltf::Value propertiesOf(const std::string& type, Extras values, const Definitions& definitions) {
    if (const auto known = definitions.components.find(type); known != definitions.components.end()) {
        for (const PropertyType& property : known->second.properties)
            values.set(property.key, Properties(known->second, values).value(property.key));
    }

    tinygltf::Value::Object all;
    for (const auto& [key, value] : values) {
        const std::string text = values.text(key.text());
        all[key.text()] = valueOf(holdsAPath(type, key.text(), text) ? Value(text.substr(text.rfind('/') + 1)) : value);
    }
    return all.empty() ? tinygltf::Value(true) : tinygltf::Value(std::move(all));
}

tinygltf::Value extrasOf(const Object& object, const Definitions& definitions) {
    tinygltf::Value::Object extras;
    for (const auto& [key, value] : object.extras) extras[key.text()] = valueOf(value);
    for (const auto& [type, properties] : *object.components)
        extras[type.text()] = propertiesOf(type.text(), properties, definitions);
    if (!object.thing) return extras.empty() ? tinygltf::Value() : tinygltf::Value(std::move(extras));
    const Thing& thing = *object.thing;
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

    std::string bytes(double terrainError, bool collision, const std::string& copyright) {
        model_.asset.copyright = copyright;
        model_.asset.generator = "Merlon";
        tinygltf::Scene root;
        root.name = gltfText(scene_.topology().level().origin->mapName);
        tinygltf::Mesh mesh;
        const std::vector<Batch> batches = batchesOf(scene_, unitsPerMetre_, terrainError);
        for (const Batch& batch : batches) mesh.primitives.push_back(primitive(batch));
        if (!mesh.primitives.empty()) {
            tinygltf::Node node;
            node.name = mesh.name = "Level";
            if (collision) node.name += "-col";
            node.mesh = append(model_.meshes, std::move(mesh));
            root.nodes.push_back(append(model_.nodes, std::move(node)));
        }
        if (const Batch barriers = collision ? barriersOf(scene_, unitsPerMetre_) : Batch();
            !barriers.indices.empty()) {
            tinygltf::Mesh walls;
            walls.primitives.push_back(primitive(barriers));
            tinygltf::Node node;
            node.name = "Barriers-colonly";
            node.mesh = append(model_.meshes, std::move(walls));
            root.nodes.push_back(append(model_.nodes, std::move(node)));
        }
        addObjects(root, collision);
        addLights(root);
        const Extras& environment = scene_.topology().level().settings->environment;
        if (!environment.empty()) root.extras = propertiesOf("environment", environment, scene_.assets()->definitions);
        model_.defaultScene = append(model_.scenes, std::move(root));

        std::ostringstream out;
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);
        writer.WriteGltfSceneToStream(&model_, out, false, true);
        return std::move(out).str();
    }

private:
    int samplerFor(const Batch& batch) {
        constexpr std::array kWraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                    TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
        const std::array<Wrap, 2> wrap = batch.baked ? std::array{Wrap::Clamp, Wrap::Clamp} : batch.texture->wrap();
        const bool crisp = crisp_ && !batch.baked;
        tinygltf::Sampler sampler;
        sampler.magFilter = crisp ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.minFilter =
            crisp ? TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        sampler.wrapS = kWraps.at(static_cast<std::size_t>(wrap[0]));
        sampler.wrapT = kWraps.at(static_cast<std::size_t>(wrap[1]));
        const auto known = std::find(model_.samplers.begin(), model_.samplers.end(), sampler);
        return known == model_.samplers.end() ? append(model_.samplers, sampler)
                                              : static_cast<int>(known - model_.samplers.begin());
    }

    int material(const Batch& batch) {
        const auto [known, isNew] =
            textures_.try_emplace(batch.texture, batch.texture ? static_cast<int>(model_.textures.size()) : -1);
        if (isNew && batch.texture) {
            tinygltf::Image image;
            image.name = batch.name;
            image.mimeType = "image/png";
            image.bufferView = addView(model_, encodePng(batch.texture->image()), 0);
            tinygltf::Texture texture;
            texture.sampler = samplerFor(batch);
            texture.source = append(model_.images, std::move(image));
            model_.textures.push_back(std::move(texture));
        }
        tinygltf::Material material;
        material.name = batch.name;
        material.pbrMetallicRoughness.baseColorTexture.index = known->second;
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.doubleSided = batch.twoSided;
        if (batch.masked) material.alphaMode = "MASK";
        if (batch.opacity < 1) material.alphaMode = "BLEND";
        material.pbrMetallicRoughness.baseColorFactor.at(3) = batch.opacity;
        return append(model_.materials, std::move(material));
    }

    tinygltf::Primitive primitive(const Batch& batch) {
        std::vector<Float3> colours = batch.colours;
        for (Float3& colour : colours) {
            for (float& share : colour) share = std::pow(share, 2.2F);
        }
        Bounds bounds;
        for (const Float3& position : batch.positions) bounds.add(position);
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = addAccessor(model_, batch.positions, TINYGLTF_TYPE_VEC3);
        model_.accessors.back().minValues.assign(bounds.low.begin(), bounds.low.end());
        model_.accessors.back().maxValues.assign(bounds.high.begin(), bounds.high.end());
        primitive.attributes["NORMAL"] = addAccessor(model_, batch.normals, TINYGLTF_TYPE_VEC3);
        if (batch.texture)
            primitive.attributes["TEXCOORD_0"] = addAccessor(model_, batch.coordinates, TINYGLTF_TYPE_VEC2);
        primitive.attributes["COLOR_0"] = addAccessor(model_, colours, TINYGLTF_TYPE_VEC3);
        primitive.indices = addAccessor(model_, batch.indices, TINYGLTF_TYPE_SCALAR,
                                        TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        if (!batch.bones.empty()) addJoints(model_, primitive, batch.bones);
        primitive.material = material(batch);
        return primitive;
    }

    /// Instances with one look and tint share a mesh.
    int meshOf(const Prop& prop) {
        const auto [known, isNew] = meshes_.try_emplace({prop.mesh, prop.tint}, static_cast<int>(model_.meshes.size()));
        if (!isNew) return known->second;
        tinygltf::Mesh mesh;
        mesh.name = gltfText(prop.mesh->look.file.substr(prop.mesh->look.file.rfind('/') + 1));
        // A skin is bound to its model at rest.
        ModelLook still = prop.mesh->look;
        if (!prop.mesh->bones.empty()) still.animation.clear();
        const ModelMeshPtr shape = prop.mesh->bones.empty() ? prop.mesh : scene_.assets()->models.mesh(still);
        for (const Batch& batch : batchesOf(*shape, {}, prop.tint, unitsPerMetre_))
            mesh.primitives.push_back(primitive(batch));
        return append(model_.meshes, std::move(mesh));
    }

    [[nodiscard]] tinygltf::Node nodeOf(const Prop& prop) const {
        const Object& object = scene_.topology().level().objects[prop.id];
        const Prop* parent = scene_.props().find(object.parent);
        const Pose above = parent ? Pose{parent->pose.position, parent->pose.rotation} : Pose();
        const Vector3 place = above.toLocal(prop.pose.position) / unitsPerMetre_;
        const Eigen::Quaterniond turn =
            Eigen::Quaterniond(above.rotation.transpose() * prop.pose.rotation).normalized();
        const std::string& type = scene_.assets()->definitions.thing(object.thingType()).name;
        const std::string kind = [&]() -> std::string {
            if (!object.thing) return "Object";
            return type.empty() ? "Thing " + std::to_string(object.thingType()) : type;
        }();
        tinygltf::Node node;
        node.name = object.name.empty() ? kind + " #" + std::to_string(prop.id.value) : gltfText(object.name.text());
        node.translation = {place.x(), place.z(), 0 - place.y()};
        node.rotation = {turn.x(), turn.z(), 0 - turn.y(), turn.w()};
        node.extras = extrasOf(object, scene_.assets()->definitions);
        return node;
    }

    int lightNode(tinygltf::Light light, const Shade& colour, double strength) {
        // glTF's colours are linear and at most 1.
        const float peak = std::max(colour.maxCoeff(), 1e-6F);
        for (const float channel : colour) light.color.push_back(std::pow(channel / peak, 2.2));
        light.intensity = strength * peak;
        tinygltf::Node node;
        node.name = light.name;
        node.extensions["KHR_lights_punctual"] = tinygltf::Value(
            tinygltf::Value::Object{{"light", tinygltf::Value(append(model_.lights, std::move(light)))}});
        return append(model_.nodes, std::move(node));
    }

    // An illuminance of π shows a surface in its own colour. A lamp is made as bright as ours at half its range.
    void addLights(tinygltf::Scene& root) {
        for (const auto& [id, prop] : scene_.props().all()) {
            if (!prop.light) continue;
            tinygltf::Light light;
            light.name = "Light #" + std::to_string(id.value);
            light.type = "point";
            light.range = prop.light->range / unitsPerMetre_;
            root.nodes.push_back(
                lightNode(light, Shade(prop.light->colour.data()), std::numbers::pi * light.range * light.range / 16));
            const Float3 place = toModelAxes(prop.light->position, unitsPerMetre_);
            model_.nodes.back().translation.assign(place.begin(), place.end());
        }
        const Atmosphere air(scene_.topology().level(), *scene_.assets());
        if (air.sun.maxCoeff() <= 0) return;
        tinygltf::Light sun;
        sun.name = "Sun";
        sun.type = "directional";
        root.nodes.push_back(lightNode(sun, air.sun, std::numbers::pi));
        // It shines down its own -z: the shortest turn that takes +z towards the sun.
        const Eigen::Vector4d turn = Eigen::Vector4d(-air.toSun.z(), air.toSun.x(), 0, 1 - air.toSun.y());
        const Eigen::Vector4d unit = turn.norm() < 1e-6 ? Eigen::Vector4d::UnitY() : turn.normalized();
        model_.nodes.back().rotation.assign(unit.begin(), unit.end());
    }

    // A scale would shear the turned children of its node, so a parent's model goes into a child node of its own.
    void addObjects(tinygltf::Scene& root, bool collision) {
        std::map<ObjectId, int> nodes;
        for (const auto& [id, prop] : scene_.props().all()) nodes[id] = append(model_.nodes, nodeOf(prop));
        for (const auto& [id, node] : nodes) {
            const auto parent = nodes.find(scene_.topology().level().objects[id].parent);
            (parent == nodes.end() ? root.nodes : model_.nodes[parent->second].children).push_back(node);
        }
        for (const auto& [id, prop] : scene_.props().all()) {
            if (!prop.hasModel()) continue;
            int holder = nodes[id];
            if (!model_.nodes[holder].children.empty()) {
                holder = append(model_.nodes, tinygltf::Node());
                model_.nodes[nodes[id]].children.push_back(holder);
            }
            if (prop.mesh->bones.empty()) {
                model_.nodes[holder].mesh = meshOf(prop);
            } else {
                // Its bones place a skinned mesh, whose own node belongs at the root.
                tinygltf::Node skinned;
                skinned.name = model_.nodes[nodes[id]].name + " skin";
                skinned.mesh = meshOf(prop);
                skinned.skin = addSkin(model_, holder, *prop.mesh, unitsPerMetre_);
                root.nodes.push_back(append(model_.nodes, std::move(skinned)));
            }
            const Object& object = scene_.topology().level().objects[id];
            const std::string shape =
                scene_.assets()
                    ->definitions.properties(component::kModel, *object.component(component::kModel))
                    .text(property::kCollision);
            if (collision && shape != "none" && prop.mesh->bones.empty() && !object.component(component::kPickup))
                model_.nodes[holder].name += shape == "mesh" ? "-col" : "-convcol";
            if (!prop.pose.scale.isOnes(0))
                model_.nodes[holder].scale = {prop.pose.scale.x(), prop.pose.scale.z(), prop.pose.scale.y()};
        }
    }

    const Scene& scene_;
    double unitsPerMetre_;
    bool crisp_ = Atmosphere(scene_.topology().level(), *scene_.assets()).crisp;
    tinygltf::Model model_;

    std::map<const Texture*, int> textures_;
    std::map<std::pair<ModelMeshPtr, Colour>, int> meshes_;
};

}  // namespace

std::string writeGlb(const Scene& scene, double unitsPerMetre, double terrainError, bool collision,
                     const std::string& copyright) {
    return GlbWriter(scene, unitsPerMetre).bytes(terrainError, collision, copyright);
}

}  // namespace merlon
