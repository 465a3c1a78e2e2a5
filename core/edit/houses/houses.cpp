#include "core/edit/houses/houses.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/houses/stairwells.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/edit/terrain/outdoors.h"
#include "core/geometry/shapes.h"
#include "core/level/texture_placement.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

constexpr int kIndoorLight = 160;

/// The floor, or the top of a lintel, that is the top of a house's wall in the sector.
std::optional<Item> topOfWallIn(const Level& level, SectorId sector, double top) {
    if (level.sectors[sector].floor.height == top) return Item(sector, FlatKind::Floor);
    for (const SectorId id : *level.sectors[sector].slabs) {
        const Sector& slab = level.sectors[id];
        if (slab.ceiling.height == top && slab.slab.value().edges.empty()) return Item(id, FlatKind::Ceiling);
    }
    return std::nullopt;
}

/// One of the sectors that is under the sky, or one beside a roofed one; null when there is none.
const Sector* skyAround(const Level& level, const std::vector<SectorId>& sectors) {
    for (const WallSide side : sidesOf(level, sectors)) {
        const Sector& own = level.sectors[level.sectorOn(side)];
        const Sector* sector = own.isRoofed() ? level.sectors.find(level.sectorOn(side.other())) : &own;
        if (sector && sector->ceiling.isSky()) return sector;
    }
    return nullptr;
}

std::vector<SectorId> sectorsWithin(const Topology& topology, const Shape& shape) {
    std::vector<SectorId> sectors;
    for (const std::vector<Point>& ring : shape) {
        for (const FaceId id : facesWithin(topology, ring)) {
            const Face& face = topology.face(id);
            if (face.sector && isWithin(shape, face.innerPoint())) sectors.push_back(face.sector);
        }
    }
    sortUnique(sectors);
    return sectors;
}

/// That of their closed walls, or else the level's.
Name wallTextureOf(const Level& level, const std::vector<SectorId>& sectors) {
    for (const WallSide side : sidesOf(level, sectors)) {
        if (level.walls[side.wall].closed && level.side(side.other())) return level.side(side.other())->middle;
    }
    return level.settings->wallTexture;
}

/// The sectors as a level floor under that sky, with a number of their own.
Result<Topology> clearedSite(const Topology& before, const std::vector<SectorId>& sectors, const Sector& sky) {
    const Level& level = before.level();
    int number = 1;
    for (const auto& [id, sector] : level.sectors) number = std::max(number, sector.house + 1);
    Result<Topology> after = setOnTerrain(before, sectors, /*on=*/false);
    if (after)
        after = changeSectors(*after, sectors, [&](SectorId id, Sector& sector) {
            if (level.terrainOf(id)) sector.floor.texture = level.settings->floorTexture;
            if (level.terrainOf(id)) sector.levelling = kUsualLevelling;
            sector.ceiling = sky.ceiling;
            sector.light = sky.light;
            sector.roof = 0;
            sector.roofTexture = {};
            sector.house = number;
        });
    if (!after) return after;
    std::vector<WallId> closed;
    for (const WallSide side : sidesOf(level, sectors)) {
        if (level.walls[side.wall].closed) closed.push_back(side.wall);
    }
    return changeWalls(*after, closed, [](Wall& wall) { wall.closed = false; });
}

/// Puts the texture on both faces of the walls so that it starts at that height, whatever is cut out of them later.
Topology withMasonry(const Topology& before, const std::vector<SectorId>& walls, Name texture, double base) {
    const Level& level = before.level();
    Topology after = before;
    for (const WallSide inner : sidesOf(level, walls)) {
        if (!level.side(inner.other()) || level.walls[inner.wall].action.special != 0) continue;
        after = changeWalls(after, {inner.wall}, [](Wall& wall) { wall.set(kLowerUnpegged, /*on=*/true); });
        const double pegged = peggedTop(after.level(), inner.other(), Tier::Lower, 0);
        after = changeSides(after, {inner.other()}, [&](Side& side) {
            side.lower = texture;
            side.offsetY = std::fmod(base - pegged, 1024);
        });
    }
    return after;
}

/// Cuts through the new walls wherever the sectors led into a room before.
Result<Outlined> withPorchesOpen(Outlined house, const Topology& before, const std::vector<SectorId>& sectors) {
    const Level& level = before.level();
    const Shape shape = shapeOf(house.topology, house.sectors);
    for (const WallSide side : sidesOf(level, sectors)) {
        const SectorId id = level.sectorOn(side.other());
        if (!id || containsSorted(sectors, id) || level.walls[side.wall].closed || level.sectors[id].ceiling.isSky())
            continue;
        const Result<Outlined> way = outline(house.topology, {stripBeside(level.segment(side), 0, kWallThickness)});
        const double sill = level.sectors[id].floor.height;
        Result<Topology> carved =
            way ? carve(way->topology, way->sectors, sill, sill + kStoreyHeight - kSlabThickness) : way.error();
        if (!carved) return carved.error();
        house.topology = *std::move(carved);
    }
    house.sectors = sectorsWithin(house.topology, shape);
    return house;
}

Result<AddedStorey> addStoreyIndoors(const Topology& before, const std::vector<SectorId>& rooms) {
    const Sector& model = before.level().sectors[rooms[0]];
    const double floor = model.ceiling.height + kSlabThickness;
    const Result<Topology> raised =
        changeSectors(before, rooms, [&](Sector& room) { room.ceiling.moveTo(model.ceiling.height + kStoreyHeight); });
    const Sector slab{.floor = {model.ceiling.height, model.ceiling.texture},
                      .ceiling = {floor, model.floor.texture},
                      .light = model.light,
                      .slab = Slab{.edges = before.level().settings->wallTexture}};
    const Result<Laid> laid = raised ? addSlab(*raised, rooms, slab) : raised.error();
    return laid ? withStairUpTo(laid->topology, rooms, floor) : laid.error();
}

/// Among slabs a wall is a slab too. On its own it is a raised floor.
Result<Outlined> raiseWall(const Topology& before, const std::vector<SectorId>& sectors, const Span& storey,
                           double top) {
    const Level& level = before.level();
    const Name texture = level.settings->wallTexture;
    const Sector& first = level.sectors[sectors.at(0)];
    const bool isUnderSky = first.ceiling.isSky() && storey.ceiling == first.ceiling.height;
    if (!isUnderSky) top = storey.ceiling;
    if (storey.slab || storey.ceiling < first.ceiling.height || !isUnderSky) {
        const Result<Laid> laid =
            addSlab(before, sectors,
                    {.floor = {storey.floor, texture}, .ceiling = {top, texture}, .slab = Slab{.edges = texture}});
        if (!laid) return laid.error();
        return Outlined{laid->topology, {laid->slab}};
    }
    Result<Topology> after = withSkyAbove(before, sectors, top);
    if (after)
        after = changeSectors(*after, sectors, [&](Sector& sector) {
            sector.terrain = {};
            sector.floor = {top, texture};
        });
    // A piece that has a slab over it, such as an eave, stays a sector of its own.
    std::map<std::vector<SectorId>, std::vector<SectorId>> alike;
    for (const SectorId id : sectors) alike[*level.sectors[id].slabs].push_back(id);
    std::vector<SectorId> merged;
    for (const auto& [slabs, group] : alike) {
        if (after) after = mergeSectors(*after, group);
        merged.push_back(group[0]);
    }
    if (!after) return after.error();
    sortUnique(merged);
    return Outlined{withMasonry(*after, merged, texture, top), merged};
}

}  // namespace

std::optional<House> houseAt(const Level& level, SectorId sector) {
    if (!level.sectors.contains(sector)) return std::nullopt;
    std::vector<SectorId> seeds = groundOf(level, {sector});
    for (const SectorId slab : *level.sectors[sector].slabs) {
        if (level.sectors[slab].slab.value().kind != Slab::Kind::Solid) continue;
        for (const SectorId host : level.sectorsListing({slab})) seeds.push_back(host);
    }
    const auto seed = std::ranges::find_if(seeds, [&](SectorId id) { return level.sectors[id].house != 0; });
    if (seed == seeds.end()) return std::nullopt;

    House house{connectedSectors(level, {*seed}, [&](WallSide side) {
        return level.sectors[level.sectorOn(side.other())].house == level.sectors[*seed].house;
    })};
    sortUnique(house.sectors);
    std::set<SectorId> slabs;
    for (const SectorId id : house.sectors)
        slabs.insert(level.sectors[id].slabs->begin(), level.sectors[id].slabs->end());
    for (const SectorId id : slabs) {
        const Sector& slab = level.sectors[id];
        if (slab.slab.value().shades && (!house.lid || slab.ceiling.height > house.top))
            std::tie(house.lid, house.top) = std::pair(id, slab.ceiling.height);
    }
    if (!house.lid) return std::nullopt;
    std::ranges::copy_if(slabs, std::back_inserter(house.crown),
                         [&](SectorId id) { return level.sectors[id].floor.height >= house.top; });
    std::ranges::copy_if(house.sectors, std::back_inserter(house.rooms),
                         [&](SectorId id) { return !topOfWallIn(level, id, house.top); });
    return house;
}

Result<Topology> withSkyAbove(const Topology& before, const std::vector<SectorId>& sectors, double height) {
    // Textures may hang from the sky. By this much they come to lie as they did.
    constexpr double kLift = 1024;
    const Level& level = before.level();
    double lowest = kHeightRange;
    for (const SectorId id : sectors) lowest = std::min(lowest, level.sectors[id].ceiling.height);
    if (lowest >= height + kStoreyHeight) return before;
    const double by = std::ceil((height + kStoreyHeight - lowest) / kLift) * kLift;
    const auto isUnderSky = [&](WallSide side) { return level.sectors[level.sectorOn(side.other())].ceiling.isSky(); };
    return changeSectors(before, connectedSectors(level, sectors, isUnderSky),
                         [&](Sector& sector) { sector.ceiling.moveTo(sector.ceiling.height + by); });
}

Result<Outlined> makeHouse(const Topology& before, std::vector<SectorId> sectors) {
    const Level& level = before.level();
    sectors = groundOf(level, sectors);
    const Sector* sky = skyAround(level, sectors);
    if (!sky) return Error{tr("a house stands under the sky")};
    const Shape shape = shapeOf(before, sectors);
    Shape inside;
    for (const std::vector<Point>& ring : shape) inside.push_back(offsetOutline(ring, kWallThickness));
    if (std::ranges::any_of(inside, [](const std::vector<Point>& ring) { return ring.size() < 3; }))
        return Error{tr("that is too small for a house, whose walls are %1 thick", kWallThickness)};

    Result<Topology> after = clearedSite(before, sectors, *sky);
    Result<Outlined> rooms = after ? outline(*after, inside) : after.error();
    if (!rooms) return rooms;
    if (rooms->sectors.empty()) return Error{tr("that is too small for a house")};
    Outlined house{rooms->topology, sectorsWithin(rooms->topology, shape)};
    std::vector<SectorId> walls;
    std::ranges::set_difference(house.sectors, rooms->sectors, std::back_inserter(walls));

    const Sector& model = level.sectors[sectors[0]];
    const double base = after->level().sectors[sectors[0]].floor.height;
    const double top = base + std::max(kStoreyHeight, model.isRoofed() ? model.ceiling.height + model.roof - base : 0);
    const Name texture = wallTextureOf(level, sectors);
    after = withSkyAbove(rooms->topology, house.sectors, top);
    if (after) after = changeSectors(*after, walls, [&](Sector& wall) { wall.floor = {top, texture}; });
    if (!after) return after.error();
    Sector lid{
        .floor = {top - kSlabThickness, model.isRoofed() ? model.ceiling.texture : level.settings->ceilingTexture},
        .ceiling = {top, level.settings->floorTexture},
        .light = model.isRoofed() ? model.light : kIndoorLight,
        .slab = Slab{.shades = true, .edges = level.settings->ceilingTexture}};
    const Result<Laid> laid = addSlab(withMasonry(*after, walls, texture, base), rooms->sectors, std::move(lid));
    if (!laid) return laid.error();
    const Result<Topology> dry = takeSlabsOut(laid->topology, house.sectors, [&](SectorId id) {
        return laid->topology.level().sectors[id].slab.value().kind == Slab::Kind::Water;
    });
    if (!dry) return dry.error();
    house = {*dry, sectorsWithin(*dry, shape)};
    return withPorchesOpen(std::move(house), before, sectors);
}

Result<std::pair<Topology, House>> houseFor(const Topology& before, const std::vector<SectorId>& sectors) {
    if (sectors.empty()) return Error{tr("there is no house there")};
    if (std::optional<House> house = houseAt(before.level(), sectors[0])) return std::pair(before, *std::move(house));
    const Level& level = before.level();
    std::vector<SectorId> site = groundOf(level, sectors);
    if (std::ranges::any_of(site, [&](SectorId id) { return level.isOpenGround(id); }))
        return Error{tr("there is no house there: draw one on the ground first")};
    // The rooms under one roof go together.
    site = connectedSectors(level, site, [&](WallSide side) {
        const Sector& beyond = level.sectors[level.sectorOn(side.other())];
        return beyond.isRoofed() && beyond.ceiling == level.sectors[level.sectorOn(side)].ceiling;
    });
    const Result<Outlined> made = makeHouse(before, site);
    if (!made) return made.error();
    return std::pair(made->topology, houseAt(made->topology.level(), made->sectors.at(0)).value());
}

Result<AddedStorey> addStorey(const Topology& before, const std::vector<SectorId>& sectors) {
    const std::vector<SectorId> ground = groundOf(before.level(), sectors);
    if (!ground.empty() && !skyAround(before.level(), ground)) return addStoreyIndoors(before, ground);
    const Result<std::pair<Topology, House>> found = houseFor(before, sectors);
    if (!found) return found.error();
    const House& house = found->second;
    const Level& level = found->first.level();

    std::vector<Item> rising;
    double highest = house.top;
    for (const SectorId id : house.crown) {
        rising.emplace_back(id);
        highest = std::max(highest, level.sectors[id].ceiling.height);
    }
    for (const SectorId id : house.sectors) {
        if (const std::optional<Item> top = topOfWallIn(level, id, house.top)) rising.push_back(*top);
    }
    Result<Topology> after = withSkyAbove(found->first, house.sectors, highest + kStoreyHeight);
    if (after) after = raiseFlats(*after, rising, kStoreyHeight);
    Sector lid = level.sectors[house.lid];
    for (const FlatKind kind : kFlatKinds) lid.flat(kind).moveTo(lid.flat(kind).height + kStoreyHeight);
    const Result<Laid> laid = after ? addSlab(*after, house.rooms, std::move(lid)) : after.error();
    if (!laid) return laid.error();
    return withStairUpTo(laid->topology, house.rooms, house.top);
}

Result<Outlined> drawThickWall(const Topology& before, const std::vector<Point>& path, double thickness,
                               double height) {
    if (thickness < 2) return Error{tr("a wall is at least 2 thick")};
    Result<Outlined> cut = Outlined{before};
    std::vector<Shape> strips;
    std::optional<Span> storey;
    double top = -kHeightRange;
    for (std::size_t i = 1; i < path.size() && cut; ++i) {
        const Segment line{path[i - 1], path[i]};
        if (line.from == line.to) continue;
        // Each goes on by half its thickness, which fills the corners.
        const Segment longer{pointToward(line.from, line.angle(), -thickness / 2),
                             pointToward(line.to, line.angle(), thickness / 2)};
        cut = outline(cut->topology, strips.emplace_back(Shape{stripBeside(longer, -thickness / 2, thickness / 2)}));
        for (const Point point : {line.middle(), line.from, line.to}) {
            const std::optional<Span> span = spanUnder(before, point, height + 1);
            if (!storey) storey = span;
            // An end may touch a house, whose height is not the ground's.
            if (span && (point == line.middle() || (!span->slab && before.groundOf(before.sectorAt(point)))))
                top = std::max(top, std::round(span->floor) + kStoreyHeight);
        }
    }
    if (!cut) return cut;
    std::vector<SectorId> sectors;
    for (const Shape& strip : strips) {
        for (const SectorId id : sectorsWithin(cut->topology, strip)) sectors.push_back(id);
    }
    sortUnique(sectors);
    // It ends at the walls of a house, and goes through none.
    std::erase_if(sectors, [&](SectorId id) {
        const Sector& sector = cut->topology.level().sectors[id];
        return sector.house != 0 && storey && sector.floor.height > storey->floor;
    });
    if (!storey || sectors.empty()) return Error{tr("a wall must stand in a sector")};
    return raiseWall(cut->topology, sectors, *storey, top);
}

}  // namespace merlon
