#pragma once

#include "core/scene/scene.h"

namespace merlon {

/// All that an eye in a sector might see, whichever way it looks. It errs on the side of more.
struct VisibleSet {
    /// In order.
    std::vector<Scene::ChunkKey> chunks;
    Box area;
};

/// Follows the openings from the eye. Nothing when walls may not be what bounds the view: from outside the level, on
/// terrain, with a layer hidden, or into an open outline.
/// The walls among the `moving`, which are in order, count as open.
[[nodiscard]] std::optional<VisibleSet> visibleSetFrom(const Scene& scene, const Vector3& eye,
                                                       const std::vector<Scene::Piece>& moving = {});

}  // namespace merlon
