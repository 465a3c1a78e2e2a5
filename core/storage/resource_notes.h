#pragma once

#include <string>
#include <vector>

#include "core/base/result.h"

// A WAD has no place for a map's resources, and is handed to players, who should not get the mapper's paths. So they
// are noted in a file beside it, whose name is the WAD's with `.resources` added.
namespace merlon {

/// As absolute paths. A map without a note has those of the WAD's first map that has one.
[[nodiscard]] Result<std::vector<std::string>> notedResources(const std::string& wad, const std::string& map);

/// Leaves no file when no map has any.
Status noteResources(const std::string& wad, const std::string& map, const std::vector<std::string>& resources);

}  // namespace merlon
