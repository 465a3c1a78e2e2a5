#pragma once

#include "core/scene/props.h"

// How objects give light, take it and stop it.
namespace merlon {

/// The object must have a light component.
[[nodiscard]] PointLight lampOf(const Level& level, ObjectId id, const Pose& pose, const Definitions& definitions);

/// Fills in the chart and the shadows of a prop that stands in that sector, and is otherwise complete.
void settleLighting(Prop& prop, const Level& level, SectorId home);

}  // namespace merlon
