#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/level/level.h"

namespace merlon {

[[nodiscard]] bool hasNodeBuilder();

/// The map's lumps with nodes, a blockmap and an empty reject table, built by the `zdbsp` program.
[[nodiscard]] Result<std::vector<Lump>> buildNodes(const std::vector<Lump>& map, const Progress& progress = {});

}  // namespace merlon
