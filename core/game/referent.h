#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace merlon {

/// What one of an action's arguments names.
enum class Referent : std::uint8_t {
    Nothing,
    /// Those that have it for a tag.
    Sectors,
    Walls,
    Things,
    /// The action's own wall, in Hexen's format, whose walls have no field for a tag. In UDMF it names walls.
    OwnWall,
};
/// As the definitions spell them.
inline constexpr std::array<std::string_view, 5> kReferentNames{"", "sectors", "walls", "things", "own-wall"};

using Referents = std::array<Referent, 5>;

}  // namespace merlon
