#pragma once

#include <map>

#include "core/level/level.h"

namespace merlon {

/// Each object that has a path, with its waypoints in order. Those are its children, and so go wherever it is moved or
/// copied.
[[nodiscard]] std::map<ObjectId, std::vector<ObjectId>> pathsIn(const Level& level);

/// The degrees from an object's angle to where it looks. A model's front is to its south, as glTF has it, unless its
/// actor says otherwise.
[[nodiscard]] double frontOf(const Object& object);

}  // namespace merlon
