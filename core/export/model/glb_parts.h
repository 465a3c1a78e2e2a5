#pragma once

#include <tiny_gltf.h>

#include <cstring>

#include "core/assets/model_mesh.h"

namespace merlon {

// What the writer of glTF shares with the writer of its skins.

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// Adds a view of the items to the model's one buffer.
template <class Items>
int addView(tinygltf::Model& model, const Items& items, int target) {
    model.buffers.resize(1);
    std::vector<unsigned char>& binary = model.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = binary.size();
    view.byteLength = items.size() * sizeof(items[0]);
    view.target = target;
    binary.resize((view.byteOffset + view.byteLength + 3) / 4 * 4);
    std::memcpy(&binary[view.byteOffset], items.data(), view.byteLength);
    return append(model.bufferViews, std::move(view));
}

template <class Item>
int addAccessor(tinygltf::Model& model, const std::vector<Item>& items, int type,
                int target = TINYGLTF_TARGET_ARRAY_BUFFER, int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    tinygltf::Accessor accessor;
    accessor.bufferView = addView(model, items, target);
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count = items.size();
    return append(model.accessors, std::move(accessor));
}

/// glTF's text is UTF-8; anything else is taken for Latin-1, as old editors wrote it.
[[nodiscard]] std::string gltfText(const std::string& text);

/// Its channels' nodes are the model's.
void addAnimation(tinygltf::Model& model, const std::string& name, const std::vector<Rig::Channel>& channels);

/// `bones` are as a `ModelMesh` has them.
void addJoints(tinygltf::Model& model, tinygltf::Primitive& primitive, const Rig& rig,
               const std::vector<std::uint32_t>& bones);
/// Adds a rig's bones under the node, and its animations. Returns the skin.
[[nodiscard]] int addSkin(tinygltf::Model& model, int holder, const ModelMesh& mesh, double unitsPerMetre);

}  // namespace merlon
