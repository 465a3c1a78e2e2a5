#pragma once

#include "core/scene/scene.h"

namespace merlon {

/// How far the object is above what lies under the middle of it: a floor, or a model other than the `moving` ones,
/// which are sorted. Over nothing it is the ground plane. It is negative for an object that is sunk into its floor.
[[nodiscard]] double dropOf(const Scene& scene, ObjectId object, const std::vector<ObjectId>& moving);

/// Each object's pose once it has dropped that far.
[[nodiscard]] std::vector<std::pair<ObjectId, Pose>> droppedPoses(const Scene& scene,
                                                                  const std::vector<ObjectId>& objects);

/// Whether a piece is flat enough to be ground.
[[nodiscard]] bool isGroundPiece(const ModelMesh& mesh);

}  // namespace merlon
