#pragma once

#include <functional>
#include <vector>

#include "core/base/result.h"
#include "core/topology/queries.h"

// Edits that change what records say without moving any wall.
namespace merlon {

/// Changes each sector. Steps that this exposes get a texture. Fails when a height leaves its range.
[[nodiscard]] Result<Topology> changeSectors(const Topology& before, const std::vector<SectorId>& sectors,
                                             const std::function<void(Sector&)>& change);
[[nodiscard]] Result<Topology> changeSectors(const Topology& before, const std::vector<SectorId>& sectors,
                                             const std::function<void(SectorId, Sector&)>& change);

/// Moves floors and ceilings, given as items, up or down.
[[nodiscard]] Result<Topology> raiseFlats(const Topology& before, const std::vector<Item>& flats, double by);

/// Changes each wall's flags, tag, action or extras. Its vertices and sides must stay. One that is closed or opened
/// gets the textures for that.
[[nodiscard]] Topology changeWalls(const Topology& before, const std::vector<WallId>& walls,
                                   const std::function<void(Wall&)>& change);

/// Changes the textures, offsets or extras of those sides that exist. Walls that shared a side do not follow.
[[nodiscard]] Topology changeSides(const Topology& before, const std::vector<WallSide>& sides,
                                   const std::function<void(Side&)>& change);

/// Has those sides that exist name the sector, whichever they face. Engines draw such a map in ways that mappers rely
/// on for invisible floors and deep water. A sector that no side names any more goes.
[[nodiscard]] Result<Topology> setSidesSector(const Topology& before, const std::vector<WallSide>& sides,
                                              SectorId sector);

[[nodiscard]] Topology changeSettings(const Topology& before, const std::function<void(Settings&)>& change);

/// Makes the sectors one, with the first one's properties. Their walls stay.
[[nodiscard]] Topology joinSectors(const Topology& before, std::vector<SectorId> sectors);

/// A thing of that type that appears on every skill and in every game mode.
[[nodiscard]] Object newThing(const Level& level, int type, Point at);

/// The new object has the highest id.
[[nodiscard]] Topology placeObject(const Topology& before, Object object);

}  // namespace merlon
