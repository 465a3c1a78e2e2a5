#pragma once

#include "core/formats/wad/wad.h"
#include "core/formats/warnings.h"

namespace merlon {

/// Reads a map of any format. Nothing is repaired, and nothing but nodes is left behind.
[[nodiscard]] Result<Level> readMap(const Wad& wad, const Wad::Map& map);

/// The lumps of the level as a map of that name and format, with empty nodes.
/// What the format cannot hold is added to the warnings; too many records, or a value out of range, is an error.
[[nodiscard]] Result<std::vector<Lump>> writeMap(const Level& level, const std::string& name, MapFormat format,
                                                 Warnings& warnings);

}  // namespace merlon
