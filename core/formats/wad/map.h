#pragma once

#include "core/formats/wad/wad.h"
#include "core/level/loss.h"

namespace merlon {

/// Reads a map of any format. Nothing is repaired, and nothing but nodes is left behind.
[[nodiscard]] Result<Level> readMap(const Wad& wad, const Wad::Map& map);
/// Likewise from a map's lumps, the first of which names it.
[[nodiscard]] Result<Level> readMap(const std::vector<Lump>& lumps);

/// The lumps of a level that `lowerToWad` has readied, as a map of that name and format, with empty nodes. What the
/// format's records cannot hold is added to the losses; too many records, or a value out of range, is an error.
[[nodiscard]] Result<std::vector<Lump>> writeMap(const Level& level, const std::string& name, MapFormat format,
                                                 Losses& losses);

}  // namespace merlon
