#pragma once

#include "core/scene/props.h"

// How objects give light, take it and stop it.
namespace merlon {

/// The object must have a light component.
[[nodiscard]] PointLight lampOf(const MeshSource& source, ObjectId id, const Pose& pose);

/// Fills in the chart and the shadows of a prop that stands in that sector, and is otherwise complete.
void settleLighting(Prop& prop, const MeshSource& source, SectorId home);

}  // namespace merlon
