#pragma once

#include <optional>
#include <string_view>

#include "core/sim/world.h"

namespace merlon {

namespace sim {

/// The world as it lies in memory, little-endian, with each list after its 32-bit count. Shapes from `ownShapes` on are
/// written empty, for a caller that has their triangles elsewhere.
[[nodiscard]] std::string bytesOf(World world, std::size_t ownShapes);
/// Nothing when the bytes end early. They are trusted otherwise.
[[nodiscard]] std::optional<World> worldFrom(std::string_view bytes);

}  // namespace sim

}  // namespace merlon
