#pragma once

#include "core/base/result.h"
#include "core/terrain/sculpting.h"
#include "core/topology/topology.h"

namespace merlon {

// Edits to terrains.

/// Adds the terrain, which has the highest id, as the floor of these sectors. Without any it gets an outline of its own
/// under the sky, and the rooms that this surrounds become buildings. The level gets a sun unless it has one.
[[nodiscard]] Result<Topology> addTerrain(const Topology& before, const Terrain& terrain,
                                          const std::vector<SectorId>& sectors = {});

/// The sky over it is raised where it would come too near. Fails when it would leave the range of coordinates or
/// heights.
[[nodiscard]] Result<Topology> changeTerrain(const Topology& before, TerrainId id,
                                             const std::function<void(Terrain&)>& change);

/// Its sectors get level floors.
[[nodiscard]] Result<Topology> removeTerrain(const Topology& before, TerrainId id);

/// The terrain of the sector at the point, else the nearest; none when the level has none.
[[nodiscard]] TerrainId terrainUnder(const Topology& topology, Point point);

/// Each dab works on the terrain under it.
[[nodiscard]] Result<Topology> sculptTerrain(const Topology& before, std::span<const Dab> dabs);

/// Where a scatter brush works, and how thickly.
struct Scattering {
    Point at;
    double radius = 256;
    /// Between neighbours, on average.
    double spacing = 128;
    /// In degrees; steeper ground stays bare.
    double steepest = 35;
};

/// Stands copies of the object on the terrain within the radius, each turned and sized by chance. The places depend on
/// the spacing and the model alone, so going over them again adds nothing.
[[nodiscard]] Result<Topology> scatter(const Topology& before, const Object& object, const Scattering& where);
/// Removes the objects within the radius that show the same file as this one.
[[nodiscard]] Topology unscatter(const Topology& before, const Object& object, const Scattering& where);

/// Adds a start for player 1 on gentle ground near the terrain's middle.
[[nodiscard]] Topology placeStartOn(const Topology& before, TerrainId id);

/// The level as a Doom map can hold it: terrain as level floors, and horizons as ordinary walls.
[[nodiscard]] Level withoutTerrain(const Level& level);

}  // namespace merlon
