#pragma once

#include <array>
#include <string_view>

#include "core/edit/houses/houses.h"
#include "core/level/selection.h"

namespace merlon {

enum class Roof : std::uint8_t { Gabled, Hipped, Flat, None };
/// As operations spell them.
inline constexpr std::array<std::string_view, 4> kRoofNames{"gabled", "hipped", "flat", "none"};

struct RoofOptions {
    Roof kind = Roof::Gabled;
    /// Its rise in 1.
    double pitch = 0.75;
    /// How far it reaches past the walls.
    double eaves = 16;
};

/// Puts it on the house, in place of whatever was on its walls.
[[nodiscard]] Result<Topology> putRoof(const Topology& before, const std::vector<SectorId>& sectors,
                                       const RoofOptions& options, const GameFacts& facts);

/// Merlons along the edges, on what is highest to the right of each.
[[nodiscard]] Result<Topology> addBattlements(const Topology& before, std::vector<Segment> edges);
/// The edges for that: each wall with its higher side on its right, and the outline of the sectors or of their house.
[[nodiscard]] std::vector<Segment> parapetsOf(const Topology& topology, const Selection& selection);

}  // namespace merlon
