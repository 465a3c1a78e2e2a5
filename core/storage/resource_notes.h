#pragma once

#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/level/records.h"

// A WAD has no place for a map's game, resources and pictures to trace, and is handed to players, who should not get
// the mapper's paths. So they are noted in a file beside it, whose name is the WAD's with `.resources` added.
namespace merlon {

struct MapNote {
    /// As absolute paths.
    std::vector<std::string> resources;
    /// Empty unless one has been chosen.
    std::string game;
    /// The pictures under its plan.
    std::vector<Object> tracings;
};

/// A map without a note has that of the WAD's first map that has one.
[[nodiscard]] Result<MapNote> noteOf(const std::string& wad, const std::string& map);

/// Leaves no file when there is nothing to say of any map.
Status writeNote(const std::string& wad, const std::string& map, const MapNote& note);

}  // namespace merlon
