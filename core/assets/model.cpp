#include "core/assets/model.h"

#include <Eigen/Geometry>

#include "core/base/text.h"

namespace merlon {
namespace {

using Matrix4 = Eigen::Matrix4f;

Rig::Float4 valueAt(const Rig::Channel& channel, float time) {
    const auto next = static_cast<std::size_t>(std::upper_bound(channel.times.begin(), channel.times.end(), time) -
                                               channel.times.begin());
    if (next == 0 || next == channel.times.size() || channel.stepped)
        return channel.values[std::max<std::size_t>(next, 1) - 1];
    const float share = (time - channel.times[next - 1]) / (channel.times[next] - channel.times[next - 1]);
    const Eigen::Vector4f from(channel.values[next - 1].data());
    const Eigen::Vector4f to(channel.values[next].data());
    const Eigen::Vector4f value =
        channel.part == 1 ? Eigen::Vector4f(Eigen::Quaternionf(from).slerp(share, Eigen::Quaternionf(to)).coeffs())
                          : from + (to - from) * share;
    return {value[0], value[1], value[2], value[3]};
}

}  // namespace

void projectTexture(ModelVertex& vertex, const Vector3& normal, const Texture& texture) {
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    const auto [x, y, z] = vertex.position;
    const float across = [&, x = x, y = y]() -> float {
        if (axis == 2) return x;
        return axis == 0 ? (normal.x() > 0 ? y : -y) : (normal.y() > 0 ? -x : x);
    }();
    vertex.u = across / static_cast<float>(texture.width());
    vertex.v = -(axis == 2 ? y : z) / static_cast<float>(texture.height());
}

const Rig::Animation* Rig::animation(std::string_view name) const {
    const auto found =
        std::find_if(animations.begin(), animations.end(), [&](const Animation& own) { return own.name == name; });
    return found == animations.end() ? nullptr : &*found;
}

std::vector<Rig::Matrix> Rig::places(const Animation* playing, double seconds) const {
    std::vector<Node> moved = nodes;
    if (playing) {
        const auto time = static_cast<float>(playing->seconds > 0 ? std::fmod(seconds, playing->seconds) : 0);
        for (const Channel& channel : playing->channels)
            moved[channel.node].parts.at(channel.part) = valueAt(channel, time);
    }
    std::vector<Matrix> all(moved.size());
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const auto& [shift, turn, scale] = moved[i].parts;
        Matrix4 local = Matrix4::Identity();
        local.topLeftCorner<3, 3>() = Eigen::Quaternionf(turn.data()).normalized().toRotationMatrix() *
                                      Eigen::Vector3f(scale.data()).asDiagonal();
        local.topRightCorner<3, 1>() = Eigen::Vector3f(shift.data());
        if (const auto& matrix = moved[i].matrix) local = Matrix4(matrix->data());
        Eigen::Map<Matrix4>(all[i].data()) =
            moved[i].parent < 0 ? local : Matrix4(Matrix4(all[moved[i].parent].data()) * local);
    }
    return all;
}

std::vector<ModelVertex> Model::posed(std::string_view animation, double seconds) const {
    std::vector<ModelVertex> moved = vertices;
    if (rig.influences.empty()) return moved;
    const std::vector<Rig::Matrix> places = rig.places(rig.animation(animation), seconds);
    std::vector<std::pair<Matrix4, Eigen::Matrix3f>> joints;
    for (const Rig::Joint& joint : rig.joints) {
        const Matrix4 matrix = Matrix4(places[joint.node].data()) * Matrix4(joint.inverseBind.data());
        joints.emplace_back(matrix, matrix.topLeftCorner<3, 3>().inverse().transpose());
    }
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const Eigen::Vector4f rest(vertices[i].position[0], vertices[i].position[1], vertices[i].position[2], 1);
        Eigen::Vector4f position = Eigen::Vector4f::Zero();
        Eigen::Vector3f normal = Eigen::Vector3f::Zero();
        for (std::size_t j = 0; j < 4; ++j) {
            const float weight = rig.influences[i].weights[j];
            if (weight == 0) continue;
            const auto& [matrix, forNormals] = joints[rig.influences[i].joints[j]];
            position += weight * (matrix * rest);
            normal += weight * (forNormals * Eigen::Vector3f(vertices[i].normal.data()));
        }
        moved[i].position = {position[0], position[1], position[2]};
        moved[i].normal = normal.allFinite() ? Float3{normal[0], normal[1], normal[2]} : Float3{};
    }
    return moved;
}

std::vector<Model::Group> Model::namedPieces() const {
    std::vector<Group> pieces = groups;
    for (const ModelPart& part : parts) pieces.push_back({lowerCase(part.name), part.firstIndex, part.indexCount});
    std::erase_if(pieces, [](const Group& piece) { return piece.name.empty(); });
    return pieces;
}

}  // namespace merlon
