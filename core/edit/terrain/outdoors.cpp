#include "core/edit/terrain/outdoors.h"

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/houses/houses.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/terrain/sampling.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

constexpr double kStorey = 128;

/// The mean height of the floor along the sectors' walls, to a whole unit.
double meanFloor(const Topology& topology, const std::vector<SectorId>& sectors) {
    constexpr int kProbes = 8;
    double sum = 0;
    double length = 0;
    for (const WallSide side : sidesOf(topology.level(), sectors)) {
        const Segment wall = topology.level().segment(side);
        length += wall.length();
        for (int i = 0; i < kProbes; ++i)
            sum += wall.length() / kProbes *
                   heightOf(topology, topology.level().sectorOn(side), FlatKind::Floor,
                            pointAlong(wall, (i + 0.5) / kProbes));
    }
    return length > 0 ? std::round(sum / length) : 0;
}

std::vector<SectorId> onTerrain(const Level& level, std::vector<SectorId> sectors) {
    std::erase_if(sectors, [&](SectorId id) { return !level.terrainOf(id); });
    return sectors;
}

Result<Topology> makeYard(const Topology& before, const std::vector<SectorId>& sectors) {
    const Result<Topology> level = setOnTerrain(before, sectors, /*on=*/false);
    if (!level) return level.error();
    return changeSectors(*level, sectors, [](Sector& sector) {
        sector.levelling = kUsualLevelling;
        sector.floor.texture = Name("COBBLES");
    });
}

Topology makeFences(const Topology& before, const std::vector<WallId>& walls, Name texture) {
    std::vector<WallSide> sides;
    for (const WallId wall : walls) sides.insert(sides.end(), {{wall, Facing::Front}, {wall, Facing::Back}});
    return changeWalls(changeSides(before, sides, [&](Side& side) { side.middle = texture; }), walls,
                       [](Wall& wall) { wall.set(kBlocking, /*on=*/true); });
}

/// Whether the wall is a piece of the stroke rather than of a wall that the stroke has split.
bool isDrawn(const Topology& before, const Level& after, WallId wall) {
    const Segment segment = after.segment(wall);
    bool wasThere = false;
    before.walls().touching(Box::around(segment.middle(), after.settings->lattice), [&](WallId, const Segment& old) {
        const auto isOn = [&](Point point) {
            return distance(point, old.nearest(point)) <= toUnits(after.settings->lattice);
        };
        wasThere |= isOn(segment.from) && isOn(segment.to);
    });
    return !wasThere;
}

}  // namespace

Result<Topology> drawOutdoors(const Topology& before, const Stroke& stroke, Outdoors as) {
    Result<Topology> drawn = drawWalls(before, stroke);
    if (!drawn || before.level().terrains.empty() || as == Outdoors::Plain) return drawn;
    const Level& level = drawn->level();
    const bool closed = stroke.points.size() > 2 && (stroke.closed || stroke.points.front() == stroke.points.back());
    if (closed && (as == Outdoors::House || as == Outdoors::Building || as == Outdoors::Yard)) {
        std::vector<FaceId> faces = facesWithin(*drawn, stroke.points);
        std::erase_if(faces, [&](FaceId id) { return !level.isOpenGround(drawn->face(id).sector); });
        std::vector<SectorId> sectors;
        for (const FaceId id : faces) sectors.push_back(drawn->face(id).sector);
        sortUnique(sectors);
        if (as == Outdoors::House && !sectors.empty()) {
            const Result<Outlined> house = makeHouse(*drawn, sectors);
            return house ? Result<Topology>(house->topology) : house.error();
        }
        return as == Outdoors::Building ? makeBuilding(*drawn, sectors) : makeYard(*drawn, sectors);
    }
    std::vector<WallId> walls = Changes::between(before.level(), level).walls;
    std::erase_if(walls, [&](WallId id) {
        return !level.walls.contains(id) || !level.isOpenGround(level.sectorOn({id, Facing::Front})) ||
               !level.isOpenGround(level.sectorOn({id, Facing::Back})) || !isDrawn(before, level, id);
    });
    return makeFences(*drawn, walls, as == Outdoors::Barrier ? Name() : Name("FENCEWOD"));
}

Result<Topology> setOnTerrain(const Topology& before, const std::vector<SectorId>& sectors, bool on) {
    const Level& level = before.level();
    if (!on) {
        const std::vector<SectorId> grounded = onTerrain(level, sectors);
        if (grounded.empty()) return before;
        const double height = meanFloor(before, grounded);
        return changeSectors(before, grounded, [&](Sector& sector) {
            sector.terrain = {};
            sector.floor = {height, sector.floor.texture};
        });
    }
    if (level.terrains.empty()) return Error{tr("the level has no terrain: import a heightmap first")};
    std::map<SectorId, Box> boxes;
    for (const Area* area : areasOf(before, sectors)) boxes[area->sector].add(area->rings[0]->box);
    return changeSectors(before, sectors, [&](SectorId id, Sector& sector) {
        if (level.terrainOf(id) || !boxes.contains(id)) return;
        sector.terrain = terrainNear(level, boxes[id].centre());
        const Terrain& terrain = level.terrains[sector.terrain];
        sector.floor = {0, terrain.layers[0].texture};
        const double least = std::ceil(rangeIn(terrain, windowAround(terrain, boxes[id])).second) + kStorey;
        if (sector.ceiling.height < least) sector.ceiling.moveTo(std::min<double>(least, kHeightRange));
    });
}

Result<Topology> makeBuilding(const Topology& before, const std::vector<SectorId>& sectors) {
    const Settings& settings = *before.level().settings;
    Result<Topology> after = setOnTerrain(before, sectors, /*on=*/false);
    if (!after) return after;
    after = changeSectors(*after, sectors, [&](SectorId id, Sector& sector) {
        if (before.level().terrainOf(id)) sector.floor.texture = settings.floorTexture;
        if (sector.ceiling.isSky()) sector.ceiling = {sector.floor.height + kStorey, settings.ceilingTexture};
        fitForOutdoors(sector);
    });
    if (!after) return after;
    Draft draft(*after);
    for (const WallSide side : sidesOf(after->level(), sectors)) {
        const Sector* beyond = after->level().sectors.find(after->level().sectorOn(side.other()));
        if (beyond && beyond->ceiling.isSky()) closeWall(draft, side.wall);
    }
    return draft.finish();
}

Result<Topology> makeDoorway(const Topology& before, WallId wall, Point near, bool door, const GameFacts& facts) {
    constexpr double kWidth = 64;
    constexpr double kDepth = 16;
    constexpr double kLintel = 16;
    const Level& level = before.level();
    if (!level.walls[wall].closed || !level.walls[wall].isOpening())
        return Error{tr("a doorway goes through a closed wall, such as a building's")};
    const Sector& front = level.sectors[level.sectorOn({wall, Facing::Front})];
    const WallSide inner{wall, front.ceiling.isSky() || level.terrainOf(level.sectorOn({wall, Facing::Front}))
                                   ? Facing::Back
                                   : Facing::Front};
    const Segment line = level.segment(inner);
    if (line.length() < kWidth) return Error{tr("a doorway needs a wall that is at least %1 long", kWidth)};

    const double start = std::clamp(std::round((distance(line.from, line.nearest(near)) - kWidth / 2) / 8) * 8, 0.0,
                                    line.length() - kWidth);
    const auto corner = [&](double along, double out) {
        return rounded(pointToward(pointAlong(line, (start + along) / line.length()), line.angle() + 90, out),
                       level.settings->lattice);
    };
    const std::vector outline{corner(0, 0), corner(0, kDepth), corner(kWidth, kDepth), corner(kWidth, 0)};
    Result<Topology> after = drawWalls(before, {.points = outline, .closed = true});
    if (!after) return after;
    const SectorId porch = after->sectorAt(corner(kWidth / 2, kDepth / 2));
    const std::vector<WallSide> sides = sidesOf(after->level(), {porch});
    if (!porch || sides.size() != outline.size()) return Error{tr("there is no room for a doorway there")};

    const SectorId room = level.sectorOn(inner);
    const double floor = std::round(heightOf(before, room, FlatKind::Floor, corner(kWidth / 2, 0)));
    const Name texture = level.side(inner.other())->middle;
    after = changeSectors(*after, {porch}, [&](Sector& sector) {
        const Sector& model = level.sectors[room];
        sector = {.floor = {floor, model.floor.texture},
                  .ceiling = {floor + kStorey - kLintel, model.ceiling.isSky() ? texture : model.ceiling.texture},
                  .light = model.light,
                  .layer = model.layer,
                  .roof = kLintel,
                  .roofTexture = texture,
                  .levelling = std::max(model.levelling, kWidth)};
    });
    if (!after) return after;
    for (const WallSide side : sides) {
        const bool jamb = after->level().segment(side).length() < kWidth / 2;
        after = changeSides(*after, {side, side.other()}, [&](Side& own) {
            own.upper = own.lower = own.middle.empty() ? texture : own.middle;
            own.middle = jamb ? own.upper : Name();
        });
        after = changeWalls(*after, {side.wall}, [&](Wall& own) { own.set(kBlocking, own.closed = jamb); });
    }
    return door ? makeDoors(*after, {porch}, facts) : after;
}

Result<Topology> raze(const Topology& before, std::vector<SectorId>& sectors) {
    const Level& level = before.level();
    if (level.terrains.empty()) return before;
    sortUnique(sectors);
    const std::vector<WallSide> sides = sidesOf(level, sectors);
    Ballot around;
    std::vector<SectorId> seeds;
    for (const WallSide side : sides) {
        const SectorId beyond = level.sectorOn(side.other());
        if (!level.isOpenGround(beyond) || containsSorted(sectors, beyond)) continue;
        // Open ground gives way only to more of it that is larger.
        if (level.isOpenGround(level.sectorOn(side)) &&
            before.face(before.faceBeside(side)).size() > before.face(before.faceBeside(side.other())).size())
            continue;
        around.add(beyond, level.segment(side).length());
        seeds.push_back(level.sectorOn(side));
    }
    if (around.empty()) return before;
    sortUnique(seeds);
    std::vector<SectorId> razed = connectedSectors(
        level, seeds, [&](WallSide side) { return containsSorted(sectors, level.sectorOn(side.other())); });
    sortUnique(razed);
    std::erase_if(sectors, [&](SectorId id) { return containsSorted(razed, id); });
    razed.insert(razed.begin(), around.winner());

    const Topology joined = joinSectors(before, razed);
    std::vector<WallId> gone;
    Draft draft(joined);
    for (const WallSide side : sides) {
        if (joined.level().sectorOn(side) != razed[0]) continue;
        const SectorId beyond = joined.level().sectorOn(side.other());
        if (beyond == razed[0]) gone.push_back(side.wall);
        if (beyond && joined.level().sectors[beyond].isRoofed()) closeWall(draft, side.wall);
    }
    sortUnique(gone);
    return deleteWalls(draft.finish(), gone);
}

}  // namespace merlon
