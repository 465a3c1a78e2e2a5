#include "core/export/model/glb_parts.h"

#include <Eigen/Geometry>
#include <map>
#include <set>

#include "core/base/text.h"

namespace merlon {

std::string gltfText(const std::string& text) {
    if (isUtf8(text)) return text;
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    return decodedText(wide);
}

void addAnimation(tinygltf::Model& model, const std::string& name, const std::vector<Rig::Channel>& channels) {
    static constexpr std::array kPaths{"translation", "rotation", "scale"};
    tinygltf::Animation animation;
    animation.name = name;
    std::set<std::pair<int, int>> driven;
    for (const Rig::Channel& channel : channels) {
        if (!model.nodes[channel.node].matrix.empty() || !driven.emplace(channel.node, channel.part).second) continue;
        std::vector<Float3> triples;
        for (const auto& [x, y, z, w] : channel.values) triples.push_back({x, y, z});
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = channel.stepped ? "STEP" : "LINEAR";
        sampler.input = addAccessor(model, channel.times, TINYGLTF_TYPE_SCALAR, 0);
        model.accessors.back().minValues = {channel.times.front()};
        model.accessors.back().maxValues = {channel.times.back()};
        sampler.output = channel.part == 1 ? addAccessor(model, channel.values, TINYGLTF_TYPE_VEC4, 0)
                                           : addAccessor(model, triples, TINYGLTF_TYPE_VEC3, 0);
        tinygltf::AnimationChannel& target = animation.channels.emplace_back();
        target.sampler = append(animation.samplers, std::move(sampler));
        target.target_node = channel.node;
        target.target_path = kPaths.at(channel.part);
    }
    if (!animation.channels.empty()) model.animations.push_back(std::move(animation));
}

// Every node of a rig is a joint of the skin, so a model's several skins become one.
void addJoints(tinygltf::Model& model, tinygltf::Primitive& primitive, const Rig& rig,
               const std::vector<std::uint32_t>& bones) {
    std::vector<std::array<std::uint16_t, 4>> joints(bones.size());
    std::vector<Rig::Float4> weights(bones.size(), {1, 0, 0, 0});
    for (std::size_t vertex = 0; vertex < bones.size(); ++vertex) {
        const Rig::Influence& influence = rig.influences[bones[vertex]];
        std::map<int, float> shares;
        float sum = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            if (!(influence.weights.at(i) > 0)) continue;
            shares[rig.joints[influence.joints.at(i)].node] += influence.weights.at(i);
            sum += influence.weights.at(i);
        }
        std::size_t slot = 0;
        for (const auto& [node, share] : shares) {
            joints[vertex].at(slot) = static_cast<std::uint16_t>(node);
            weights[vertex].at(slot++) = share / sum;
        }
    }
    primitive.attributes["JOINTS_0"] = addAccessor(model, joints, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER,
                                                   TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    primitive.attributes["WEIGHTS_0"] = addAccessor(model, weights, TINYGLTF_TYPE_VEC4);
}

int addSkin(tinygltf::Model& model, int holder, const ModelMesh& mesh, double unitsPerMetre) {
    const Rig& rig = mesh.model->rig;
    // The bones keep the units and axes of their own file, under a node that takes those to the export's.
    Eigen::Matrix4f axes = Eigen::Matrix4f::Identity();
    if (mesh.look.zUp) axes.block<2, 2>(1, 1) << 0, 1, -1, 0;
    if (mesh.look.mirrored) axes.row(2) *= -1;
    axes.topRows<3>() *= static_cast<float>(mesh.look.unit / unitsPerMetre);
    tinygltf::Node frame;
    frame.name = "Rig";
    frame.matrix.assign(axes.data(), axes.data() + axes.size());
    const int root = append(model.nodes, std::move(frame));
    model.nodes[holder].children.push_back(root);

    tinygltf::Skin skin;
    std::vector<Rig::Matrix> binds = rig.places(nullptr, 0);
    for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
        const auto& [name, parent, parts, matrix] = rig.nodes[i];
        tinygltf::Node bone;
        bone.name = gltfText(name);
        if (matrix) {
            bone.matrix.assign(matrix->begin(), matrix->end());
        } else {
            bone.translation.assign(parts[0].begin(), parts[0].end() - 1);
            bone.rotation.assign(parts[1].begin(), parts[1].end());
            bone.scale.assign(parts[2].begin(), parts[2].end() - 1);
        }
        skin.joints.push_back(append(model.nodes, std::move(bone)));
        model.nodes[root + 1 + parent].children.push_back(skin.joints.back());
        // The mesh is written as it stands at rest.
        Eigen::Map<Eigen::Matrix4f> bind(binds[i].data());
        bind = Eigen::Affine3f(axes * bind).inverse().matrix();
        if (!bind.allFinite()) bind.setIdentity();
    }
    skin.inverseBindMatrices = addAccessor(model, binds, TINYGLTF_TYPE_MAT4, 0);
    for (Rig::Animation animation : rig.animations) {
        for (Rig::Channel& channel : animation.channels) channel.node += root + 1;
        addAnimation(model, gltfText(animation.name), animation.channels);
    }
    return append(model.skins, std::move(skin));
}

}  // namespace merlon
