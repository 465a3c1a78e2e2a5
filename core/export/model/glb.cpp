#include "core/export/model/glb.h"

#include <Eigen/Geometry>
#include <sstream>

#include "core/base/text.h"
#include "core/compile/sim_world.h"
#include "core/edit/objects/objects.h"
#include "core/export/model/glb_extras.h"
#include "core/export/model/glb_lights.h"
#include "core/export/model/light_sheet.h"
#include "core/export/used_files.h"
#include "core/formats/image/image_codec.h"
#include "core/render/lighting.h"

namespace merlon {
namespace {

class GlbWriter {
public:
    GlbWriter(const Scene& scene, const GlbOptions& options) : scene_(scene), options_(options) {}

    std::string bytes() {
        const bool collision = options_.collision;
        model_.asset.copyright = options_.copyright;
        model_.asset.generator = "Merlon";
        tinygltf::Scene root;
        root.name = gltfText(scene_.topology().level().origin->mapName);
        const std::vector<LevelPart> parts = partsOf(scene_, world_, motions_, unitsPerMetre_, options_.terrainError);
        if (options_.light && !options_.light->empty() && !parts.empty()) addBakedLight(*options_.light);
        addParts(parts, root, collision);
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
        addEveryMover();
        addLights(model_, root, scene_, unitsPerMetre_, collision ? 1 : kLumensToAWatt);
        for (tinygltf::Node& node : actionNodesOf(scene_, world_, parts, unitsPerMetre_))
            root.nodes.push_back(append(model_.nodes, std::move(node)));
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
    /// Blender takes glTF's candelas and lux at this rate. Godot takes them as they are, as factors.
    static constexpr double kLumensToAWatt = 683;

    void addParts(std::span<const LevelPart> parts, tinygltf::Scene& root, bool collision) {
        std::map<std::optional<std::uint32_t>, std::pair<int, Float3>> buildings;
        for (const LevelPart& part : parts) {
            tinygltf::Mesh mesh;
            for (const Batch& batch : part.batches) mesh.primitives.push_back(primitive(batch));
            const auto building = buildings.find(part.building);
            const Float3 place = building == buildings.end()
                                     ? part.pivot
                                     : floatsOf(vectorOf(part.pivot) - vectorOf(building->second.second));
            tinygltf::Node node;
            node.name = mesh.name = part.name();
            if (collision && part.isSolid) node.name += "-col";
            node.mesh = append(model_.meshes, std::move(mesh));
            node.translation.assign(place.begin(), place.end());
            node.extras = extrasOf(part, scene_.topology().level());
            const int index = append(model_.nodes, std::move(node));
            (building == buildings.end() ? root.nodes : model_.nodes[building->second.first].children).push_back(index);
            if (part.kind == LevelPart::Kind::Building) buildings[part.id] = {index, part.pivot};
            if (part.motion.empty()) continue;
            Rig::Channel channel{.node = index};
            for (const auto& [seconds, shift] : part.motion) {
                channel.times.push_back(static_cast<float>(seconds));
                channel.values.push_back({place[0], place[1] + static_cast<float>(shift / unitsPerMetre_), place[2]});
            }
            addMover(part.name(), {channel});
        }
    }

    void addMover(const std::string& name, const std::vector<Rig::Channel>& channels) {
        addAnimation(model_, name, channels);
        movers_.insert(movers_.end(), channels.begin(), channels.end());
    }

    /// Blender puts only the first animation in its timeline.
    void addEveryMover() {
        if (movers_.empty() || model_.animations.size() < 2) return;
        addAnimation(model_, "Everything", movers_);
        std::rotate(model_.animations.begin(), model_.animations.end() - 1, model_.animations.end());
    }

    void addMotion(Prop prop, int node, std::span<const sim::Transform> tics) {
        std::vector<Rig::Channel> channels{{.node = node}, {.node = node, .part = 1}};
        const Pose built = prop.pose;
        const auto column = [](const sim::Vec& way) { return Vector3(way.x, way.y, way.z); };
        for (const sim::Transform& transform : tics) {
            Eigen::Matrix3d turn;
            turn << column(transform.x), column(transform.y), column(transform.z);
            prop.pose = {turn * built.position + column(transform.shift), turn * built.rotation};
            const tinygltf::Node moved = placedNode(prop);
            for (Rig::Channel& channel : channels) {
                channel.times.push_back(static_cast<float>(channel.times.size()) / sim::kTicsASecond);
                std::ranges::transform(channel.part == 0 ? moved.translation : moved.rotation,
                                       channel.values.emplace_back().begin(),
                                       [](double value) { return static_cast<float>(value); });
            }
        }
        addMover(model_.nodes[node].name, channels);
    }

    /// In a node of its own, which an engine can turn to the eye.
    void addSprite(const Prop& prop, int parent) {
        const std::optional<Batch> quad = quadOf(prop, unitsPerMetre_);
        if (!quad) return;
        const auto [known, isNew] = quads_.try_emplace({quad->texture, quad->positions, quad->colours[0]},
                                                       static_cast<int>(model_.meshes.size()));
        if (isNew) {
            tinygltf::Mesh mesh;
            mesh.primitives.push_back(primitive(*quad));
            model_.meshes.push_back(std::move(mesh));
        }
        tinygltf::Node node;
        node.name = model_.nodes[parent].name + " sprite";
        node.mesh = known->second;
        const int index = append(model_.nodes, std::move(node));
        model_.nodes[parent].children.push_back(index);
    }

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

    [[nodiscard]] bool hasBakedLight(const Batch& batch) const { return sheet_ && !batch.charted.empty(); }

    void addBakedLight(const Lightmap& lightmap) {
        tinygltf::Image image;
        image.name = "Lightmap";
        image.mimeType = "image/png";
        image.bufferView = addView(model_, encodePng(sheet_.emplace(scene_, lightmap).image()), 0);
        tinygltf::Sampler sampler;
        sampler.magFilter = sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
        tinygltf::Texture texture;
        texture.sampler = append(model_.samplers, sampler);
        texture.source = append(model_.images, std::move(image));
        lightTexture_ = append(model_.textures, std::move(texture));
        model_.extensionsUsed.emplace_back("MOZ_lightmap");
    }

    /// Equal ones are one.
    int material(const Batch& batch) {
        const auto [same, isFirst] =
            materials_.try_emplace({batch.texture, batch.masked, batch.twoSided, batch.opacity, hasBakedLight(batch)},
                                   static_cast<int>(model_.materials.size()));
        if (!isFirst) return same->second;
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
        if (hasBakedLight(batch)) {
            material.extensions["MOZ_lightmap"] =
                tinygltf::Value(tinygltf::Value::Object{{"index", tinygltf::Value(lightTexture_)},
                                                        {"texCoord", tinygltf::Value(1)},
                                                        {"intensity", tinygltf::Value(double{BakedTile::kBrightest})}});
        }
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
        if (hasBakedLight(batch)) {
            std::vector<std::array<float, 2>> second;
            for (const auto& [chart, position] : batch.charted)
                second.push_back(sheet_.value().coordinatesOf(chart, position));
            primitive.attributes["TEXCOORD_1"] = addAccessor(model_, second, TINYGLTF_TYPE_VEC2);
        }
        primitive.attributes["COLOR_0"] = addAccessor(model_, colours, TINYGLTF_TYPE_VEC3);
        primitive.indices = addAccessor(model_, batch.indices, TINYGLTF_TYPE_SCALAR,
                                        TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);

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
        for (const Batch& batch : batchesOf(*shape, {}, prop.tint, unitsPerMetre_)) {
            mesh.primitives.push_back(primitive(batch));
            if (!batch.bones.empty()) addJoints(model_, mesh.primitives.back(), shape->model->rig, batch.bones);
        }
        return append(model_.meshes, std::move(mesh));
    }

    [[nodiscard]] tinygltf::Node placedNode(const Prop& prop) const {
        const Object& object = scene_.topology().level().objects[prop.id];
        const Prop* parent = scene_.props().find(object.parent);
        const Pose above = parent ? Pose{parent->pose.position, parent->pose.rotation} : Pose();
        const Vector3 place = above.toLocal(prop.pose.position) / unitsPerMetre_;
        const Eigen::Quaterniond turn =
            Eigen::Quaterniond(above.rotation.transpose() * prop.pose.rotation).normalized();
        tinygltf::Node node;
        node.translation = {place.x(), place.z(), 0 - place.y()};
        node.rotation = {turn.x(), turn.z(), 0 - turn.y(), turn.w()};
        return node;
    }

    [[nodiscard]] tinygltf::Node nodeOf(const Prop& prop) const {
        const Object& object = scene_.topology().level().objects[prop.id];
        const std::string& type = scene_.assets()->definitions.thing(object.thingType()).name;
        const std::string kind = [&]() -> std::string {
            if (!object.thing) return "Object";
            return type.empty() ? "Thing " + std::to_string(object.thingType()) : type;
        }();
        tinygltf::Node node = placedNode(prop);
        node.name = object.name.empty() ? kind + " #" + std::to_string(prop.id.value) : gltfText(object.name.text());
        if (options_.hasPlainNames) node.name = plainNodeName(scene_.topology().level(), prop.id);
        node.extras = extrasOf(object, scene_.assets()->definitions);
        return node;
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
            const auto motion = motions_.objects.find(static_cast<std::int32_t>(id.value));
            if (motion != motions_.objects.end()) addMotion(prop, nodes[id], motion->second);
            if (hasQuad(scene_, prop)) addSprite(prop, nodes[id]);
            if (!prop.hasModel()) continue;
            int holder = nodes[id];
            if (!model_.nodes[holder].children.empty()) {
                holder = append(model_.nodes, tinygltf::Node());
                model_.nodes[holder].name = model_.nodes[nodes[id]].name + " model";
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
    const GlbOptions& options_;
    double unitsPerMetre_ = options_.unitsPerMetre;
    bool crisp_ = Atmosphere(scene_.topology().level(), *scene_.assets()).crisp;
    tinygltf::Model model_;
    sim::World world_ = worldOf(scene_.topology(), *scene_.assets(), {.hasFights = false});
    Motions motions_ = motionsOf(world_);

    std::optional<LightSheet> sheet_;
    int lightTexture_ = -1;
    std::vector<Rig::Channel> movers_;
    std::map<const Texture*, int> textures_;
    std::map<std::tuple<const Texture*, bool, bool, float, bool>, int> materials_;
    std::map<std::tuple<const Texture*, std::vector<Float3>, Float3>, int> quads_;
    std::map<std::pair<ModelMeshPtr, Colour>, int> meshes_;
};

}  // namespace

std::string plainNodeName(const Level& level, ObjectId id) {
    std::string own = level.objects[id].name.text();
    std::erase_if(own, [](char c) { return !(c == ' ' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')); });
    return std::string(trimmed("Object " + std::to_string(id.value) + ' ' + own));
}

std::string writeGlb(const Scene& scene, const GlbOptions& options) { return GlbWriter(scene, options).bytes(); }

}  // namespace merlon
