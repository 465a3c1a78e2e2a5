#pragma once

#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// The surfaces of a level: floors, ceilings, and the upper, middle and lower parts of wall sides.

/// Whether the side shows that tier of wall: a solid wall's middle, or a step up to the floor or down from the
/// ceiling beyond. There is no upper wall between two skies. A closed wall shows its middle alone.
[[nodiscard]] bool isExposed(const Level& level, WallSide side, Tier tier, const Slopes& slopes = {});

/// The side's exposed tiers, and the middle of an opening that has a texture there.
[[nodiscard]] std::vector<Item> surfacesOf(const Level& level, WallSide side);
/// The selected surfaces. A whole wall stands for all that it shows, and a whole sector for its floor, and a slab for
/// its top.
[[nodiscard]] std::vector<Item> surfacesOf(const Level& level, const Selection& selection);
/// The walls that the sectors show, and the steps up to their floors. Grates and walls with an action are left out.
[[nodiscard]] std::vector<Item> wallSurfacesOf(const Level& level, const std::vector<SectorId>& sectors);
/// Every floor, ceiling and tier with a texture, shown or not.
[[nodiscard]] std::vector<Item> texturedSurfaces(const Level& level);

/// The lowest and highest that a wall's surface reaches, slopes aside.
[[nodiscard]] std::pair<double, double> heightsOf(const Level& level, const Item& surface);

/// The wall surfaces with the same texture that go on where this one ends, or that end where it starts.
[[nodiscard]] std::vector<Item> continuationsOf(const Topology& topology, const Item& surface, bool forwards);

/// The surface, then all of its kind and texture that can be reached from it without crossing another texture.
[[nodiscard]] std::vector<Item> floodFrom(const Topology& topology, const Item& surface);

}  // namespace merlon
