#pragma once

#include "core/export/model/glb_parts.h"
#include "core/export/model/level_parts.h"

namespace merlon {

// What a glTF's `extras` tell a game about its nodes.

/// With the defaults filled in, so that a game needs no definitions. A file goes by its name alone.
[[nodiscard]] tinygltf::Value propertiesOf(const std::string& type, Extras values, const Definitions& definitions);
[[nodiscard]] tinygltf::Value extrasOf(const Object& object, const Definitions& definitions);
[[nodiscard]] tinygltf::Value extrasOf(const LevelPart& part, const Level& level);

/// A node without a mesh for each wall that does something in play, at the middle of its foot.
[[nodiscard]] std::vector<tinygltf::Node> actionNodesOf(const Scene& scene, const sim::World& world,
                                                        std::span<const LevelPart> parts, double unitsPerMetre);

}  // namespace merlon
