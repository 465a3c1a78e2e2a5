#pragma once

#include "core/scene/scene.h"

namespace merlon {

/// How far the object is above what lies under the middle of it: a floor, or a model other than the `moving` ones,
/// which are sorted. Over nothing it is the ground plane. It is negative for an object that is sunk into its floor.
[[nodiscard]] double dropOf(const Scene& scene, ObjectId object, const std::vector<ObjectId>& moving);

/// Whether a model of that size lies along a slope, as a crate does. A tree or a house stands upright.
[[nodiscard]] bool leansOnSlopes(const ModelMesh& mesh, const Vector3& scale);

/// The pose moved up or down, and leant if asked, until no part of the model's foot is in the air over a slope. That
/// has this normal, and this height under the model's origin.
[[nodiscard]] Pose seatedOn(const ModelMesh& mesh, Pose pose, const Vector3& normal, double height, bool leans);

/// Each object's pose once it has dropped that far. A model that comes down on a slope is seated on it.
[[nodiscard]] std::vector<std::pair<ObjectId, Pose>> droppedPoses(const Scene& scene,
                                                                  const std::vector<ObjectId>& objects);

/// Whether a piece is flat enough to be ground.
[[nodiscard]] bool isGroundPiece(const ModelMesh& mesh);

}  // namespace merlon
