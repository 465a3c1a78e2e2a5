#pragma once

#include "core/formats/mods/mod_reader.h"
#include "core/game/definitions.h"

namespace merlon {

/// Applies what the resource's DEHACKED patches say of the numbers, sizes, flags and sprites of things, and of the
/// names of maps. It knows the additions of BEX and MBF21.
void readDehacked(ModReader& reader, Definitions& definitions);

/// Whether the patch says that it is for MBF21.
[[nodiscard]] bool isMbf21Patch(std::string_view bytes);

}  // namespace merlon
