#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/edit/slabs/slabs.h"

// Windows and doors, cut through a wall that has a thickness.

namespace merlon {

enum class Opening : std::uint8_t { Window, Hole, Doorway, Door, Gate };
/// As operations spell them.
inline constexpr std::array<std::string_view, 5> kOpeningNames{"window", "open-window", "doorway", "door", "gate"};

/// Where an opening goes.
struct Embrasure {
    /// Along the face of the wall, which is on its right.
    Segment face;
    double depth = 0;
    double bottom = 0;
    double top = 0;
};

/// As near to that point of the side as it fits, on the storey that has that height in it. The wall may be a raised
/// floor, a slab or solid space, but there must be open space within 64 units behind it.
[[nodiscard]] std::optional<Embrasure> embrasureAt(const Topology& topology, WallSide side, Point near, double height,
                                                   Opening kind);

/// The side may be either of its wall's. A room with closed walls first becomes a house.
[[nodiscard]] Result<Topology> cutOpening(const Topology& before, WallSide side, Point near, double height,
                                          Opening kind, const GameFacts& facts);

}  // namespace merlon
