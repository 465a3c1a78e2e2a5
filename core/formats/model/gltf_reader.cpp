#include <tiny_gltf.h>

#include <charconv>
#include <map>
#include <set>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/model/gltf_file.h"
#include "core/formats/model/gltf_material.h"
#include "core/formats/model/model_readers.h"
#include "core/geometry/pose.h"

namespace merlon {
namespace {

using Float4 = Rig::Float4;
constexpr Rig::Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// tinygltf does not check that its indices and ranges hold, so everything is read through this.
class Accessors {
public:
    explicit Accessors(const tinygltf::Model& file) : file_(file) {}

    [[nodiscard]] std::string_view bytesOf(int index) const {
        const tinygltf::BufferView& view = itemOf(file_.bufferViews, index, "buffer view");
        const std::vector<unsigned char>& data = itemOf(file_.buffers, view.buffer, "buffer").data;
        return ByteReader({reinterpret_cast<const char*>(data.data()), data.size()}, view.byteOffset)
            .take(view.byteLength);
    }

    /// Its elements, each cut or filled up with `blank` to that many numbers.
    template <std::size_t Width, class Number = float>
    [[nodiscard]] std::vector<std::array<Number, Width>> read(int index, Number blank = 0) const {
        const tinygltf::Accessor& accessor = itemOf(file_.accessors, index, "accessor");
        checkTriangleCount(accessor.count / 3);
        std::vector<std::array<Number, Width>> rows(accessor.count);
        const auto width = static_cast<std::size_t>(std::max(1, tinygltf::GetNumComponentsInType(accessor.type)));
        const std::size_t size = width * std::max(1, tinygltf::GetComponentSizeInBytes(accessor.componentType));
        const auto readRow = [&](std::string_view bytes, std::size_t at, std::array<Number, Width>& row) {
            ByteReader in(bytes, at);
            for (std::size_t i = 0; i < Width; ++i)
                row.at(i) =
                    i < width ? static_cast<Number>(next(in, accessor.componentType, accessor.normalized)) : blank;
        };
        if (accessor.bufferView >= 0) {
            const std::string_view bytes = bytesOf(accessor.bufferView);
            const std::size_t stride = file_.bufferViews[accessor.bufferView].byteStride;
            for (std::size_t i = 0; i < rows.size(); ++i)
                readRow(bytes, accessor.byteOffset + i * (stride != 0 ? stride : size), rows[i]);
        }
        if (!accessor.sparse.isSparse) return rows;
        ByteReader places(bytesOf(accessor.sparse.indices.bufferView), accessor.sparse.indices.byteOffset);
        for (int i = 0; i < accessor.sparse.count; ++i) {
            const double place = next(places, accessor.sparse.indices.componentType, /*normalised=*/false);
            if (place < 0 || place >= static_cast<double>(rows.size()))
                throw Refusal("a sparse accessor reaches past its end");
            readRow(bytesOf(accessor.sparse.values.bufferView), accessor.sparse.values.byteOffset + i * size,
                    rows[static_cast<std::size_t>(place)]);
        }
        return rows;
    }

private:
    static double next(ByteReader& in, int type, bool normalised) {
        const auto whole = [&]<class Whole>(Whole value) {
            return normalised ? std::max(-1.0, 1.0 * value / std::numeric_limits<Whole>::max()) : value;
        };
        switch (type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return whole(in.read<std::int8_t>());
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
                return whole(in.read<std::uint8_t>());
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return whole(in.read<std::int16_t>());
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
                return whole(in.read<std::uint16_t>());
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
                return whole(in.read<std::uint32_t>());
            default:
                break;
        }
        const auto real = in.read<float>();
        return std::isfinite(real) ? real : 0;
    }

    const tinygltf::Model& file_;
};

/// From glTF's linear light.
unsigned srgbByte(double linear) {
    return static_cast<unsigned>(std::lround(255 * std::pow(std::clamp(linear, 0.0, 1.0), 1 / 2.2)));
}

std::string unescaped(const std::string& uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                            std::from_chars(&uri[i + 1], &uri[i + 3], byte, 16).ptr == &uri[i + 3];
        text += escape ? static_cast<char>(byte) : uri[i];
        if (escape) i += 2;
    }
    return text;
}

class GltfReader {
public:
    GltfReader(const tinygltf::Model& file, const std::map<int, std::string>& pictures, const ModelFiles& files)
        : file_(file), data_(file), pictures_(pictures), files_(files) {}

    Model read() {
        addNodes();
        std::vector<std::pair<int, int>> meshes;
        for (const auto& [index, own] : nodes_) {
            if (file_.nodes[index].mesh < 0) continue;
            for (const int instance : instancesOf(file_.nodes[index], own)) meshes.emplace_back(index, instance);
        }
        rest_ = model_.rig.places(nullptr, 0);
        for (const auto& [index, own] : meshes) addMesh(file_.nodes[index], own);
        for (const tinygltf::Animation& animation : file_.animations) addAnimation(animation);
        if (model_.rig.animations.empty()) {
            model_.vertices = model_.posed({}, 0);
            model_.rig = {};
        }
        return std::move(model_);
    }

private:
    /// Parents before their children.
    void addNodes() {
        std::vector<std::pair<int, int>> queue;
        if (!file_.scenes.empty()) {
            for (const int root : itemOf(file_.scenes, std::max(0, file_.defaultScene), "scene").nodes)
                queue.emplace_back(root, -1);
        } else {
            std::set<int> children;
            for (const tinygltf::Node& node : file_.nodes) children.insert(node.children.begin(), node.children.end());
            for (int index = 0; index < std::ssize(file_.nodes); ++index) {
                if (!children.contains(index)) queue.emplace_back(index, -1);
            }
        }
        for (int own = 0; own < std::ssize(queue); ++own) {
            const tinygltf::Node& source = itemOf(file_.nodes, queue[own].first, "node");
            if (!nodes_.emplace(queue[own].first, own).second)
                throw Refusal("node " + std::to_string(queue[own].first) + " is in the scene twice");
            Rig::Node& node = model_.rig.nodes.emplace_back(Rig::Node{.parent = queue[own].second});
            std::size_t part = 0;
            for (const std::vector<double>* values : {&source.translation, &source.rotation, &source.scale}) {
                std::copy_n(values->begin(), std::min<std::size_t>(4, values->size()), node.parts.at(part++).begin());
            }
            if (source.matrix.size() == 16) std::copy_n(source.matrix.begin(), 16, node.matrix.emplace().begin());
            for (const int child : source.children) queue.emplace_back(child, own);
        }
    }

    /// The rig's nodes at which the node's mesh stands: its own, or with GPU instancing a new child for each copy.
    std::vector<int> instancesOf(const tinygltf::Node& node, int own) {
        const tinygltf::Value& attributes =
            memberOf(extensionIn(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        constexpr std::array kParts{"TRANSLATION", "ROTATION", "SCALE"};
        std::vector<int> instances;
        for (std::size_t part = 0; part < kParts.size(); ++part) {
            if (!attributes.Has(kParts.at(part))) continue;
            const auto values = data_.read<4>(static_cast<int>(numberOr(-1, attributes.Get(kParts.at(part)))));
            for (std::size_t i = 0; i < values.size(); ++i) {
                if (i == instances.size()) {
                    checkTriangleCount(model_.rig.nodes.size());
                    instances.push_back(static_cast<int>(model_.rig.nodes.size()));
                    model_.rig.nodes.push_back({.parent = own});
                }
                model_.rig.nodes[instances[i]].parts.at(part) = values[i];
            }
        }
        return instances.empty() ? std::vector{own} : instances;
    }

    void addMesh(const tinygltf::Node& node, int own) {
        std::vector<Rig::Joint>& joints = model_.rig.joints;
        const std::size_t first = joints.size();
        joints.push_back({own, kIdentity});
        if (node.skin >= 0) {
            const tinygltf::Skin& skin = itemOf(file_.skins, node.skin, "skin");
            const auto binds =
                skin.inverseBindMatrices < 0 ? std::vector<Rig::Matrix>() : data_.read<16>(skin.inverseBindMatrices);
            for (std::size_t i = 0; i < skin.joints.size(); ++i)
                joints.push_back({nodes_.contains(skin.joints[i]) ? nodes_[skin.joints[i]] : own,
                                  i < binds.size() ? binds[i] : kIdentity});
        }
        const auto column = [&](std::size_t i) {
            return Vector3(rest_[own].at(4 * i), rest_[own].at(4 * i + 1), rest_[own].at(4 * i + 2));
        };
        const bool mirrored = node.skin < 0 && crossed(column(0), column(1)).dot(column(2)) < 0;
        for (const tinygltf::Primitive& primitive : itemOf(file_.meshes, node.mesh, "mesh").primitives) {
            const bool faces = primitive.mode < 0 || primitive.mode >= TINYGLTF_MODE_TRIANGLES;
            if (!faces || !primitive.attributes.contains("POSITION")) continue;
            const GltfMaterial material(file_, primitive.material);
            // It is cut away everywhere, or wholly transparent.
            if (material.colour[3] == 0) continue;
            const std::size_t base = model_.vertices.size();
            ModelPart part = addVertices(primitive, material, first);
            addTriangles(primitive, base, mirrored);
            part.indexCount = model_.indices.size() - part.firstIndex;
            if (part.indexCount == 0) continue;
            const std::string& name = node.name.empty() ? file_.meshes[node.mesh].name : node.name;
            model_.groups.push_back({lowerCase(name), part.firstIndex, part.indexCount});
            model_.parts.push_back(std::move(part));
        }
    }

    /// `joint` is the mesh's own, and those of its skin follow it.
    ModelPart addVertices(const tinygltf::Primitive& primitive, const GltfMaterial& material, std::uint32_t joint) {
        const auto positions = data_.read<3>(primitive.attributes.at("POSITION"));
        const auto attribute = [&](const std::string& name, float blank) {
            auto rows = primitive.attributes.contains(name) ? data_.read<4>(primitive.attributes.at(name), blank)
                                                            : std::vector<Float4>();
            if (!rows.empty() && rows.size() < positions.size())
                throw Refusal("a mesh has fewer " + name + " than positions");
            return rows;
        };
        const auto normals = attribute("NORMAL", 0);
        const auto coordinates = attribute("TEXCOORD_" + std::to_string(material.coordinates), 0);
        const auto colours = attribute("COLOR_0", 1);
        const auto joints = attribute("JOINTS_0", 0);
        const auto weights = attribute("WEIGHTS_0", 0);
        checkTriangleCount((model_.vertices.size() + positions.size()) / 3);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            ModelVertex& vertex = model_.vertices.emplace_back(ModelVertex{positions[i]});
            if (!normals.empty()) vertex.normal = {normals[i][0], normals[i][1], normals[i][2]};
            if (!coordinates.empty())
                std::tie(vertex.u, vertex.v) = material.placed(coordinates[i][0], coordinates[i][1]);
            const auto channel = [&](std::size_t c) {
                return srgbByte(material.colour.at(c) * (colours.empty() ? 1 : colours[i].at(c)));
            };
            vertex.colour = rgb(channel(0), channel(1), channel(2));
            Rig::Influence& influence = model_.rig.influences.emplace_back(Rig::Influence{{joint}});
            const float total =
                joints.empty() || weights.empty() ? 0 : weights[i][0] + weights[i][1] + weights[i][2] + weights[i][3];
            for (std::size_t j = 0; j < 4 && total > 0 && joint + 1 < model_.rig.joints.size(); ++j) {
                const double index = joint + 1.0 + joints[i].at(j);
                if (index <= joint || index >= static_cast<double>(model_.rig.joints.size()))
                    throw Refusal("a vertex hangs on a joint that does not exist");
                influence.joints.at(j) = static_cast<std::uint32_t>(index);
                influence.weights.at(j) = weights[i].at(j) / total;
            }
        }
        const std::shared_ptr<const Texture> texture = textureOf(material);
        return {.name = material.name,
                .texture = texture,
                .hasCoordinates = !coordinates.empty(),
                .masked = material.sampling.alpha != Sampling::Alpha::Ignored,
                .twoSided = material.twoSided,
                .firstIndex = static_cast<std::uint32_t>(model_.indices.size()),
                .opacity = static_cast<float>(material.colour[3]) * (texture ? texture->opacity() : 1)};
    }

    void addTriangles(const tinygltf::Primitive& primitive, std::size_t base, bool mirrored) {
        const std::size_t vertices = model_.vertices.size() - base;
        const auto order =
            primitive.indices < 0 ? std::vector<std::array<double, 1>>() : data_.read<1, double>(primitive.indices);
        const bool strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
        const bool fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
        for (std::size_t i = 2; i < (primitive.indices < 0 ? vertices : order.size()); i += strip || fan ? 1 : 3) {
            const bool reversed = mirrored != (strip && i % 2 == 1);
            for (const std::size_t place : {fan ? 0 : i - 2, reversed ? i : i - 1, reversed ? i - 1 : i}) {
                const double index = primitive.indices < 0 ? static_cast<double>(place) : order[place][0];
                if (index < 0 || index >= static_cast<double>(vertices))
                    throw Refusal("a face uses vertex " + numberText(index) + ", but there are " +
                                  std::to_string(vertices));
                model_.indices.push_back(base + static_cast<std::size_t>(index));
            }
        }
        checkTriangleCount(model_.indices.size() / 3);
    }

    std::shared_ptr<const Texture> textureOf(const GltfMaterial& material) {
        const int source = material.image;
        std::shared_ptr<const Texture>& texture = textures_[{source, material.sampling}];
        if (source < 0 || texture) return texture;
        const tinygltf::Image& image = itemOf(file_.images, source, "image");
        const std::string name = image.uri.empty() ? "image " + std::to_string(source) : unescaped(image.uri);
        if (image.bufferView >= 0)
            return texture =
                       files_.texture(name, std::string(data_.bytesOf(image.bufferView)), model_, material.sampling);
        return texture = files_.texture(name, pictures_.contains(source) ? pictures_.at(source) : files_.read(name),
                                        model_, material.sampling);
    }

    void addAnimation(const tinygltf::Animation& source) {
        Rig::Animation animation{source.name.empty() ? "Animation " + std::to_string(model_.rig.animations.size() + 1)
                                                     : source.name};
        for (const tinygltf::AnimationChannel& track : source.channels) {
            const int part = [&]() -> int {
                if (track.target_path == "translation") return 0;
                if (track.target_path == "rotation") return 1;
                if (track.target_path == "scale") return 2;
                return -1;
            }();
            if (part < 0 || !nodes_.contains(track.target_node)) continue;
            const tinygltf::AnimationSampler& sampler = itemOf(source.samplers, track.sampler, "sampler");
            const auto times = data_.read<1>(sampler.input);
            const auto values = data_.read<4>(sampler.output);
            // A spline's keys come between their two tangents, and are joined straight here.
            const std::size_t stride = sampler.interpolation == "CUBICSPLINE" ? 3 : 1;
            Rig::Channel channel{nodes_[track.target_node], part, sampler.interpolation == "STEP"};
            for (std::size_t i = 0; i < times.size() && (i + 1) * stride <= values.size(); ++i) {
                if (!channel.times.empty() && times[i][0] <= channel.times.back()) continue;
                channel.times.push_back(times[i][0]);
                channel.values.push_back(values[i * stride + stride / 2]);
            }
            if (channel.times.empty()) continue;
            animation.seconds = std::max(animation.seconds, channel.times.back());
            animation.channels.push_back(std::move(channel));
        }
        if (!animation.channels.empty()) model_.rig.animations.push_back(std::move(animation));
    }

    const tinygltf::Model& file_;
    Accessors data_;
    const std::map<int, std::string>& pictures_;
    const ModelFiles& files_;
    Model model_;
    /// From the file's index to the rig's.
    std::map<int, int> nodes_;
    std::vector<Rig::Matrix> rest_;
    std::map<std::pair<int, Sampling>, std::shared_ptr<const Texture>> textures_;
};

}  // namespace

Result<Model> readGltf(std::string_view bytes, const ModelFiles& files) {
    return refusalsAsErrors([&] {
        const GltfFile file(bytes, files);
        return GltfReader(file.model, file.pictures, files).read();
    });
}

}  // namespace merlon
