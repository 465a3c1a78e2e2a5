#pragma once

#include "core/edit/build/stairs.h"

namespace merlon {

/// A slab for each step, from the stair's storey to the next floor beyond its head. It cuts its own well through the
/// slabs that would be in the way. The stair must be one that `buildStair` takes.
[[nodiscard]] Result<BuiltStair> buildStairOfSlabs(const Topology& before, const Stair& stair);

}  // namespace merlon
