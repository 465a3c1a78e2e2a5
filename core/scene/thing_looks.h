#pragma once

#include <optional>

#include "core/geometry/pose.h"
#include "core/scene/assets.h"
#include "core/scene/light_sources.h"

namespace merlon {

// How GZDoom shows a thing, by its type and its own keys.

/// Of its sprite or model: forwards, sideways and upwards.
[[nodiscard]] Vector3 scaleOf(const ThingType& type, const Object& thing);

/// Null when the model cannot be read.
[[nodiscard]] ModelMeshPtr meshOf(const ThingModel& model, const Assets& assets);
/// Where that stands, for a thing that stands there.
[[nodiscard]] Pose poseWith(const ThingModel& model, const ThingType& type, const Object& thing, const Pose& pose);

/// Nothing for a thing that is no light. One that pulses or flickers is steady, and a spotlight shines all round.
[[nodiscard]] std::optional<PointLight> lightOf(const ThingType& type, const Object& thing, const Vector3& place,
                                                int sectorLight);

}  // namespace merlon
