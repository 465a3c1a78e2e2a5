#pragma once

#include "core/compile/own_cast.h"
#include "core/scene/props.h"

namespace merlon {

/// Adds the level's objects to the world: as actors, pick-ups, triggers and obstacles. Returns the model that each of
/// the world's shapes is the triangles of, or null.
std::vector<ModelMeshPtr> addObjects(WorldDraft& draft, OwnCast& cast);

}  // namespace merlon
