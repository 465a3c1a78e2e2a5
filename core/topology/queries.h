#pragma once

#include <functional>
#include <vector>

#include "core/level/selection.h"
#include "core/topology/topology.h"

// Questions that tools and edits ask about a level's layout.
namespace merlon {

/// The side of the nearest wall that faces the point. Its wall is none when the level has no walls.
[[nodiscard]] WallSide nearestSide(const Topology& topology, Point point);

/// The walls that might be meant by a point, the nearest first. Among those of a house are many that only part slabs.
[[nodiscard]] std::vector<WallId> wallsByDistance(const Topology& topology, Point at, Fixed reach);

/// The sector at the point, counting a point on an outer wall as inside.
[[nodiscard]] SectorId sectorTouching(const Topology& topology, Point point);

/// The lowest vertex that a wall uses at exactly this point, or none.
[[nodiscard]] VertexId vertexAt(const Topology& topology, Point point);

/// The wall sides that name any of the sectors, in id order.
[[nodiscard]] std::vector<WallSide> sidesOf(const Level& level, std::vector<SectorId> sectors);

/// The areas of the sectors' floors. They live as long as the topology.
[[nodiscard]] std::vector<const Area*> areasOf(const Topology& topology, std::vector<SectorId> sectors);

/// Round those areas, holes included. It costs nothing for each edge.
[[nodiscard]] std::size_t edgeCountOf(const Topology& topology, std::vector<SectorId> sectors);

/// The faces that are the sectors' floors, in id order.
[[nodiscard]] std::vector<FaceId> facesOf(const Topology& topology, std::vector<SectorId> sectors);

/// The faces whose inner points the outline surrounds, in order of place.
[[nodiscard]] std::vector<FaceId> facesWithin(const Topology& topology, const std::vector<Point>& outline);

/// The rings around the sectors taken together, holes included, with the sectors on their right.
[[nodiscard]] std::vector<RingPtr> borderOf(const Topology& topology, std::vector<SectorId> sectors);

/// The seeds, then every sector that can be reached from them through openings that `passes` allows. It is given the
/// side that is being left.
[[nodiscard]] std::vector<SectorId> connectedSectors(const Level& level, const std::vector<SectorId>& seeds,
                                                     const std::function<bool(WallSide)>& passes);

/// What dragging a selection takes along.
struct Cargo {
    std::vector<VertexId> vertices;
    std::vector<ObjectId> objects;
    /// Those that go without the sectors that they lie in.
    std::vector<SectorId> slabs;
};

/// The selection's vertices and objects. A sector brings the objects that stand in it, and whatever it surrounds.
/// A slab brings what stands on it, and an object its descendants.
[[nodiscard]] Cargo cargoOf(const Topology& topology, const Selection& selection);

/// The vertices and objects in the box, its border included.
[[nodiscard]] Cargo cargoIn(const Topology& topology, const Box& box);

/// The sectors all of whose outer corners are in the cargo, in id order.
[[nodiscard]] std::vector<SectorId> sectorsCarriedBy(const Topology& topology, const Cargo& cargo);

/// The terrains that are the floor of some of these sorted sectors, and of no other.
[[nodiscard]] std::vector<TerrainId> terrainsCarriedBy(const Level& level, const std::vector<SectorId>& sectors);

[[nodiscard]] Box boundsOf(const Level& level, const Cargo& cargo);

}  // namespace merlon
