#pragma once

#include "core/formats/json/fields.h"
#include "core/formats/json/json_line.h"
#include "core/level/level.h"

// Placed prefabs in the level file.

namespace merlon {

[[nodiscard]] JsonLine instanceLine(InstanceId id, const PrefabInstance& instance);
/// Throws a `Refusal` for a record that makes no sense.
void addInstance(const JsonField& json, Level& level);

}  // namespace merlon
