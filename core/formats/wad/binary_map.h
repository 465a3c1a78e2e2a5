#pragma once

#include "core/formats/wad/wad.h"
#include "core/level/loss.h"

namespace merlon {

/// Reads the five tables of a Doom or Hexen map. References are not checked.
[[nodiscard]] Result<Level> readBinaryMap(std::span<const Wad::Entry> lumps, MapFormat format);

/// The lumps from THINGS to BLOCKMAP, in the order that engines expect.
[[nodiscard]] Result<std::vector<Lump>> writeBinaryMap(const Level& level, MapFormat format, Losses& losses);

}  // namespace merlon
