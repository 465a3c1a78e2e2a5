#pragma once

#include "core/scene/scene.h"

namespace merlon {

/// Neighbouring chunks that are drawn as one.
struct ChunkGroup {
    /// The corner of its square, which no other group has.
    Scene::ChunkKey corner;
    /// Good until the scene's next update.
    std::vector<const std::pair<const Scene::ChunkKey, Scene::Chunk>*> chunks;
};

/// Puts each chunk into one group, by quartering the plan until a square has one chunk or few meshes. The number of
/// groups so follows how much there is to draw, and not how far it is spread.
[[nodiscard]] std::vector<ChunkGroup> chunkGroupsOf(const Scene& scene);

}  // namespace merlon
