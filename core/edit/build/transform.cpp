#include "core/edit/build/transform.h"

#include "core/base/sorted.h"
#include "core/edit/build/carry.h"
#include "core/edit/build/mirror.h"
#include "core/edit/kernel/move.h"
#include "core/edit/kernel/side_editor.h"
#include "core/edit/prefabs/membership.h"
#include "core/edit/slabs/slab_moves.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// A terrain goes along when all its sectors do. Sectors that stand on one that stays keep their height above it.
Status carryOutdoors(Level& level, const std::vector<SectorId>& carried, const std::vector<SectorId>& slabs,
                     Point centre, const Similarity& by) {
    const Level old = level;
    for (const TerrainId id : terrainsCarriedBy(old, carried)) {
        if (Status fits = carry(level.terrains.edit(id), by, old.settings->lattice); !fits) return fits;
    }
    const Terrain* under = nullptr;
    for (const WallSide side : sidesOf(old, carried)) {
        const SectorId beyond = old.sectorOn(side.other());
        if (old.terrainOf(beyond) && !containsSorted(carried, beyond)) under = old.terrainOf(beyond);
    }
    if (!under) return {};
    const double rise = std::round(heightAt(*under, by(centre)) - heightAt(*under, centre));
    std::vector<SectorId> standing = slabs;
    standing.insert(standing.end(), carried.begin(), carried.end());
    for (const SectorId id : standing) {
        if (old.terrainOf(id)) continue;
        Sector& sector = level.sectors.edit(id);
        const auto lift = [&](Flat& flat) {
            flat.moveTo(std::clamp<double>(flat.height + rise, -kHeightRange, kHeightRange));
        };
        lift(sector.floor);
        // The textures of a house hang from its sky.
        if (!sector.ceiling.isSky() || sector.house != 0) lift(sector.ceiling);
    }
    return {};
}

Result<Topology> moveCargo(const Topology& before, const Cargo& cargo, const Similarity& by, const GameFacts* lock) {
    const Level& old = before.level();
    Level level = old;
    const std::vector<SectorId> carried = sectorsCarriedBy(before, cargo);
    const std::vector<SectorId> slabs =
        slabsGoingWith(level, carried, [](const Sector& slab) { return slab.floor.slope || slab.ceiling.slope; });
    for (const std::vector<SectorId>* ids : {&carried, &slabs}) {
        for (const SectorId id : *ids) carry(level.sectors.edit(id), by, lock);
    }
    if (!old.terrains.empty() && !carried.empty()) {
        if (const Status fits = carryOutdoors(level, carried, slabs, boundsOf(old, cargo).centre(), by); !fits)
            return fits.error();
    }
    for (const ObjectId id : cargo.objects) {
        Object& object = level.objects.edit(id);
        carry(object, by, old.settings->lattice);
        if (!inRange(object.at)) return Error{"the point " + pointText(object.at) + " " + outOfRangeText()};
    }
    if (lock && by.scale != 1) {
        SideEditor sides(level);
        for (const WallId id : before.wallsMovedBy({.vertices = cargo.vertices})) {
            const Wall& wall = old.walls[id];
            if (!containsSorted(cargo.vertices, wall.from) || !containsSorted(cargo.vertices, wall.to)) continue;
            for (const Facing facing : kFacings) {
                if (wall.side(facing))
                    carry(sides.edit({id, facing}), old.segment(id).length(), {.scale = by.scale}, lock);
            }
        }
    }
    Destinations destinations;
    for (const VertexId id : cargo.vertices)
        destinations.emplace_back(id, rounded(by(old.vertices[id].at), old.settings->lattice));
    Result<Topology> after = level == old ? moveVertices(before, destinations)
                                          : moveVertices(before.updated(std::move(level)), destinations);
    std::vector<SectorId> loose = cargo.slabs;
    std::erase_if(loose, [&](SectorId id) { return !after || !after->level().isSlab(id); });
    if (after) after = moveSlabs(*after, loose, by, lock);
    return after ? withInstancesMoved(before, *after, cargo, by) : after;
}

}  // namespace

Result<Topology> moveBy(const Topology& before, const Cargo& cargo, Point offset, const GameFacts* lock) {
    return offset == Point{} ? before : moveCargo(before, cargo, {.shift = offset}, lock);
}

Result<Placed> transformSelection(const Topology& before, const Selection& selection, const Similarity& by,
                                  const GameFacts& facts, bool lockTextures) {
    if (const Status fits = checkScale(by); !fits) return fits.error();
    if (by.onlyShifts() && by.shift == Point{}) return Placed{before, selection};
    const Cargo cargo = cargoOf(before, selection);
    if (by.mirrored && !cargo.vertices.empty() && !copyOf(before, selection).walls.empty())
        return mirrorSelection(before, selection, by, facts, lockTextures);
    Result<Topology> moved = moveCargo(before, cargo, by, lockTextures ? &facts : nullptr);
    if (!moved) return moved.error();
    return Placed{*std::move(moved), selection};
}

}  // namespace merlon
