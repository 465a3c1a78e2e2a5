#include "core/edit/build/properties.h"

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/kernel/draft.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

Status checkHeight(double height) {
    if (std::abs(height) <= kHeightRange) return {};
    return Error{"the height " + numberText(height) + " is outside the range of ±" + std::to_string(kHeightRange) +
                 " units"};
}

/// Whether any of the sides of these sectors opens on another one under a roof, as a stair in a house does.
bool leadsFurtherIndoors(const Level& level, const std::vector<WallSide>& sides, std::vector<SectorId> sectors) {
    sortUnique(sectors);
    return std::any_of(sides.begin(), sides.end(), [&](WallSide side) {
        const SectorId beyond = level.sectorOn(side.other());
        return beyond && level.sectors[beyond].isRoofed() && !level.walls[side.wall].closed &&
               !containsSorted(sectors, beyond);
    });
}

}  // namespace

Result<Topology> changeSectors(const Topology& before, const std::vector<SectorId>& sectors,
                               const std::function<void(Sector&)>& change) {
    return changeSectors(before, sectors, [&](SectorId, Sector& sector) { change(sector); });
}

Result<Topology> changeSectors(const Topology& before, const std::vector<SectorId>& sectors,
                               const std::function<void(SectorId, Sector&)>& change) {
    Draft draft(before);
    const std::vector<WallSide> sides = sidesOf(before.level(), groundOf(before.level(), sectors));
    const bool isPartOfAHouse = leadsFurtherIndoors(before.level(), sides, sectors);
    for (const SectorId id : sectors) {
        Sector& sector = draft.sectors().edit(id);
        change(id, sector);
        if (sector.floor.slope || sector.slab) sector.terrain = {};
        const Sector& old = before.level().sectors[id];
        // One face of a slab pushes the other along.
        if (sector.slab && sector.floor.height > sector.ceiling.height) {
            sector.floor.height == old.floor.height ? sector.floor.moveTo(sector.ceiling.height)
                                                    : sector.ceiling.moveTo(sector.floor.height);
        }
        const bool leavesTheGround = !sector.isRoofed() || isPartOfAHouse;
        if (old.levelling > 0 && !old.terrain && !sector.terrain && leavesTheGround && sector.plinth == old.plinth)
            sector.plinth += sector.floor.height - old.floor.height;
        sector.plinth = std::clamp<double>(sector.plinth, -kHeightRange, kHeightRange);
        sector.roof = std::clamp<double>(sector.roof, 0, kHeightRange);
        sector.levelling = std::clamp<double>(sector.levelling, 0, kWidestLevelling);
        if (sector.roof > 0 && sector.roofTexture.empty()) sector.roofTexture = sector.ceiling.texture;
        for (const FlatKind kind : kFlatKinds) {
            if (const Status fits = checkHeight(sector.flat(kind).height); !fits) return fits.error();
        }
    }
    for (const WallSide side : sides) {
        if (before.level().walls[side.wall].isOpening()) draft.note(side.wall);
    }
    return draft.finish();
}

Result<Topology> raiseFlats(const Topology& before, const std::vector<Item>& flats, double by) {
    const Selection chosen(flats);
    return changeSectors(before, chosen.sectors(), [&](SectorId id, Sector& sector) {
        for (const FlatKind kind : kFlatKinds) {
            if (chosen.covers({id, kind})) sector.flat(kind).moveTo(sector.flat(kind).height + by);
        }
    });
}

Topology changeWalls(const Topology& before, const std::vector<WallId>& walls,
                     const std::function<void(Wall&)>& change) {
    Level level = before.level();
    std::vector<WallId> turned;
    for (const WallId id : walls) {
        Wall& wall = level.walls.edit(id);
        change(wall);
        wall.closed &= wall.isOpening();
        if (wall.closed != before.level().walls[id].closed) turned.push_back(id);
    }
    Topology after = before.updated(std::move(level));
    if (turned.empty()) return after;
    Draft draft(after);
    for (const WallId id : turned) after.level().walls[id].closed ? closeWall(draft, id) : openWall(draft, id);
    return draft.finish();
}

Topology changeSides(const Topology& before, const std::vector<WallSide>& sides,
                     const std::function<void(Side&)>& change) {
    Level level = before.level();
    SideEditor editor(level);
    for (const WallSide which : sides) {
        if (!level.side(which)) continue;
        Side side = *level.side(which);
        change(side);
        if (side != *level.side(which)) editor.edit(which) = std::move(side);
    }
    return before.updated(std::move(level));
}

Result<Topology> setSidesSector(const Topology& before, const std::vector<WallSide>& sides, SectorId sector) {
    if (!before.level().sectors.contains(sector) || before.level().isSlab(sector))
        return Error{tr("there is no sector %1", sector.value)};
    Level level = before.level();
    SideEditor editor(level);
    for (const WallSide side : sides) {
        if (level.side(side) && level.sectorOn(side) != sector) editor.setSector(side, sector);
    }
    editor.eraseAbandonedSectors();
    return before.updated(std::move(level));
}

Topology changeSettings(const Topology& before, const std::function<void(Settings&)>& change) {
    Level level = before.level();
    Settings settings = *level.settings;
    change(settings);
    level.settings = std::move(settings);
    return before.updated(std::move(level));
}

Topology joinSectors(const Topology& before, std::vector<SectorId> sectors) {
    std::erase_if(sectors, [&](SectorId id) { return before.level().isSlab(id); });
    Draft draft(before);
    for (const WallSide side : sidesOf(before.level(), sectors)) {
        if (before.level().sectorOn(side) == sectors[0]) continue;
        draft.note(side.wall);
        draft.sides().setSector(side, sectors[0]);
    }
    return draft.finish();
}

Object newThing(const Level& level, int type, Point at) {
    return {
        .at = at,
        .thing = Thing{.type = type, .flags = kAlwaysPresent | (level.origin->hasHexenActions() ? kEveryClass : 0)}};
}

Topology placeObject(const Topology& before, Object object) {
    Level level = before.level();
    level.objects.add(std::move(object));
    return before.updated(std::move(level));
}

}  // namespace merlon
