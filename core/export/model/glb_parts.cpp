#include "core/export/model/glb_parts.h"

#include "core/base/text.h"

namespace merlon {

std::string gltfText(const std::string& text) {
    if (isUtf8(text)) return text;
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    return decodedText(wide);
}

void addJoints(tinygltf::Model& model, tinygltf::Primitive& primitive, const std::vector<std::uint32_t>& bones) {
    std::vector<std::array<std::uint8_t, 4>> joints;
    for (const std::uint32_t bone : bones) joints.push_back({static_cast<std::uint8_t>(bone)});
    primitive.attributes["JOINTS_0"] = addAccessor(model, joints, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER,
                                                   TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE);
    primitive.attributes["WEIGHTS_0"] =
        addAccessor(model, std::vector(bones.size(), Rig::Float4{1, 0, 0, 0}), TINYGLTF_TYPE_VEC4);
}

int addSkin(tinygltf::Model& model, int holder, const ModelMesh& mesh, double unitsPerMetre) {
    const Rig& rig = mesh.model->rig;
    const auto turned = [&](const float* v, double scale) {
        const auto by = static_cast<float>(scale);
        Float3 own = mesh.look.zUp ? Float3{v[0] * by, v[2] * by, -v[1] * by} : Float3{v[0] * by, v[1] * by, v[2] * by};
        if (mesh.look.mirrored) own[2] = -own[2];
        return own;
    };
    const double metres = mesh.look.unit / unitsPerMetre;
    const auto first = static_cast<int>(model.nodes.size());
    tinygltf::Skin skin;
    std::vector<Rig::Matrix> binds;
    for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
        tinygltf::Node bone;
        bone.name = gltfText(rig.nodes[i].name);
        for (const float along : turned(rig.nodes[i].parts[0].data(), metres)) bone.translation.push_back(along);
        skin.joints.push_back(append(model.nodes, std::move(bone)));
        model.nodes[rig.nodes[i].parent < 0 ? holder : first + rig.nodes[i].parent].children.push_back(
            skin.joints.back());
        const Float3 back = turned(&rig.joints[i].inverseBind[12], metres);
        std::copy(back.begin(), back.end(), &binds.emplace_back(rig.joints[i].inverseBind)[12]);
    }
    skin.inverseBindMatrices = addAccessor(model, binds, TINYGLTF_TYPE_MAT4, 0);
    for (const Rig::Animation& own : rig.animations) {
        tinygltf::Animation& animation = model.animations.emplace_back();
        animation.name = gltfText(own.name);
        for (const Rig::Channel& channel : own.channels) {
            const bool turns = channel.part == 1;
            std::vector<Float3> shifts;
            std::vector<Rig::Float4> rotations;
            for (const Rig::Float4& value : channel.values) {
                // In a mirror, a turn about the mirrored axis goes the other way.
                const double sense = mesh.look.mirrored ? -1 : 1;
                const Float3 part = shifts.emplace_back(turned(value.data(), turns ? sense : metres));
                rotations.push_back({part[0], part[1], part[2], value[3]});
            }
            tinygltf::AnimationSampler sampler;
            sampler.input = addAccessor(model, channel.times, TINYGLTF_TYPE_SCALAR, 0);
            model.accessors.back().minValues = {channel.times.front()};
            model.accessors.back().maxValues = {channel.times.back()};
            sampler.output = turns ? addAccessor(model, rotations, TINYGLTF_TYPE_VEC4, 0)
                                   : addAccessor(model, shifts, TINYGLTF_TYPE_VEC3, 0);
            tinygltf::AnimationChannel& target = animation.channels.emplace_back();
            target.sampler = append(animation.samplers, std::move(sampler));
            target.target_node = first + channel.node;
            target.target_path = turns ? "rotation" : "translation";
        }
    }
    return append(model.skins, std::move(skin));
}

}  // namespace merlon
