#include "core/edit/terrain/landscape.h"

#include <numbers>
#include <unordered_set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/edit/terrain/outdoors.h"
#include "core/terrain/heightmap.h"
#include "core/terrain/sampling.h"
#include "core/topology/layers.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

constexpr double kSkyHeadroom = 2048;

double skyOver(double highest) {
    return std::min<double>(kHeightRange, std::ceil(highest / 1024) * 1024 + kSkyHeadroom);
}

std::vector<SectorId> sectorsOn(const Level& level, TerrainId terrain) {
    std::vector<SectorId> sectors;
    for (const auto& [id, sector] : level.sectors) {
        if (sector.terrain == terrain) sectors.push_back(id);
    }
    return sectors;
}

void raiseSky(Level& level, TerrainId id, const Window& window) {
    const double highest = rangeIn(level.terrains[id], window).second;
    for (const SectorId sector : sectorsOn(level, id)) {
        const Flat& ceiling = level.sectors[sector].ceiling;
        if (ceiling.isSky() && ceiling.height < highest + kSkyHeadroom / 8)
            level.sectors.edit(sector).ceiling.moveTo(skyOver(highest));
    }
}

/// Draws the terrain's outline, and makes open ground of all within it that was outside.
Result<Topology> layOut(const Topology& before, TerrainId id) {
    const Terrain& terrain = before.level().terrains[id];
    const Fixed lattice = before.level().settings->lattice;
    const Box box{rounded(terrain.box().min, lattice), rounded(terrain.box().max, lattice)};
    Draft draft(before);
    const std::vector<Point> corners = Stroke::rectangle(box).points;
    for (std::size_t i = 0; i < corners.size(); ++i) draft.addWall({corners[i], corners[(i + 1) % corners.size()]});
    const Result<Topology> settled = draft.settle();
    if (!settled) return settled.error();
    const SectorId open =
        draft.addSector({.floor = {0, terrain.layers[0].texture},
                         .ceiling = {skyOver(rangeIn(terrain, terrain.samples.whole()).second), Name("F_SKY1")},
                         .light = kDaylight,
                         .terrain = id});
    for (const FaceId face : draft.changedFaces()) {
        const Point inside = settled->face(face).innerPoint();
        const FaceId was = before.faceAt(inside);
        const bool covered =
            box.contains(inside) && (was == Topology::kOutside || before.level().isOpenGround(before.face(was).sector));
        draft.assign(settled->face(face), covered ? open : before.face(was).sector);
    }
    Topology after = draft.finish();
    if (after.level().sectors.contains(open)) return after;
    return Error{tr("the terrain is too small, or lies where there are sectors already: make it the floor of some")};
}

void addDaylight(Settings& settings, const Terrain& terrain) {
    Extras& environment = settings.environment;
    environment.setFlag(property::kSkyAllRound, /*on=*/true);
    if (environment.find(property::kSun)) return;
    environment.set(property::kSun, std::string("#8c8068"));
    environment.setNumber(property::kSunHeight, 35);
    if (environment.find(property::kFog) || environment.find(property::kFogDistance)) return;
    environment.set(property::kFog, std::string("#b2cce6"));
    environment.setNumber(property::kFogDistance,
                          std::max(16384.0, std::round(distance(terrain.box().min, terrain.box().max) * 1.5)));
}

std::string fileShownBy(const Object& object) {
    const Extras* shown = object.component(component::kModel) ? object.component(component::kModel)
                                                              : object.component(component::kSprite);
    return shown ? shown->text(property::kFile) + shown->text(property::kTexture) : std::string();
}

double degreesAt(const Terrain& terrain, Point point) {
    return std::acos(spotAt(terrain, point).normal[2]) * 180 / std::numbers::pi;
}

}  // namespace

Result<Topology> addTerrain(const Topology& before, const Terrain& terrain, const std::vector<SectorId>& sectors) {
    Level level = before.level();
    const TerrainId id = level.terrains.add(terrain);
    const Topology added = before.updated(std::move(level));
    const double highest = rangeIn(terrain, terrain.samples.whole()).second;
    Result<Topology> after = sectors.empty() ? layOut(added, id) : changeSectors(added, sectors, [&](Sector& sector) {
        sector.terrain = id;
        sector.floor = {0, terrain.layers[0].texture};
        if (sector.ceiling.height < highest + 128)
            sector.ceiling.moveTo(std::min<double>(kHeightRange, std::ceil(highest) + 128));
    });
    if (!after || !sectors.empty()) return after;
    return changeSettings(*after, [&](Settings& settings) { addDaylight(settings, terrain); });
}

Result<Topology> changeTerrain(const Topology& before, TerrainId id, const std::function<void(Terrain&)>& change) {
    Level level = before.level();
    change(level.terrains.edit(id));
    if (const Status fits = checkTerrain(level.terrains[id]); !fits) return fits.error();
    raiseSky(level, id, level.terrains[id].samples.whole());
    return before.updated(std::move(level));
}

Result<Topology> removeTerrain(const Topology& before, TerrainId id) {
    Result<Topology> after = before;
    for (const SectorId sector : sectorsOn(before.level(), id)) {
        if (after) after = setOnTerrain(*after, {sector}, /*on=*/false);
    }
    if (!after) return after;
    std::vector<WallSide> horizons = sidesOf(before.level(), sectorsOn(before.level(), id));
    std::erase_if(horizons, [&](WallSide side) { return !before.level().isHorizon(side.wall); });
    Level level =
        changeSides(*after, horizons, [&](Side& side) { side.middle = before.level().settings->wallTexture; }).level();
    level.terrains.erase(id);
    return before.updated(std::move(level));
}

TerrainId terrainUnder(const Topology& topology, Point point) {
    const SectorId sector = topology.sectorAt(point);
    return topology.level().terrainOf(sector) ? topology.level().sectors[sector].terrain
                                              : terrainNear(topology.level(), point);
}

Result<Topology> sculptTerrain(const Topology& before, std::span<const Dab> dabs) {
    if (before.level().terrains.empty()) return Error{tr("the level has no terrain: import a heightmap first")};
    Level level = before.level();
    for (const Dab& dab : dabs) {
        const TerrainId id = terrainUnder(before, dab.at);
        sculpt(level.terrains.edit(id), dab);
        raiseSky(level, id, windowAround(level.terrains[id], Box::around(dab.at, toFixed(dab.radius))));
    }
    return before.updated(std::move(level));
}

Result<Topology> scatter(const Topology& before, const Object& object, const Scattering& where) {
    constexpr int kMostAcross = 128;
    if (!(where.spacing >= 1 && 2 * where.radius <= kMostAcross * where.spacing))
        return Error{tr("the spacing must be at least 1, and 1/%1 of the brush's width", kMostAcross)};
    Level level = before.level();
    const Box box = Box::around(where.at, toFixed(where.radius));
    std::unordered_set<Point> taken;
    for (const ObjectId other : before.objectsIn(box)) taken.insert(level.objects[other].at);
    std::int64_t salt = 0;
    for (const char letter : object.name.text()) salt = (salt * 31 + letter) % 1'000'003;
    const auto plotOf = [&](Fixed place) { return static_cast<int>(std::floor(toUnits(place) / where.spacing)); };
    Window{plotOf(box.min.x), plotOf(box.min.y), plotOf(box.max.x), plotOf(box.max.y)}.each([&](int column, int row) {
        const auto chance = [&](int which) { return chanceOf(column, row, 4 * salt + which); };
        Object copy = object;
        copy.at = rounded(
            pointAt((column + 0.1 + 0.8 * chance(0)) * where.spacing, (row + 0.1 + 0.8 * chance(1)) * where.spacing),
            kUnit);
        const Terrain* ground = before.groundOf(before.sectorAt(copy.at));
        constexpr Fixed kClearOfWalls = 32 * kUnit;
        if (!ground || distance(copy.at, where.at) > where.radius || degreesAt(*ground, copy.at) > where.steepest ||
            before.walls().nearest(copy.at, kClearOfWalls) || !taken.insert(copy.at).second)
            return;
        copy.angle = std::floor(360 * chance(2));
        for (double& factor : copy.scale) factor *= copy.thing ? 1 : std::round(12 + 12 * chance(3)) / 16;
        level.objects.add(std::move(copy));
    });
    return before.updated(std::move(level));
}

Topology unscatter(const Topology& before, const Object& object, const Scattering& where) {
    std::vector<ObjectId> doomed;
    for (const auto& [id, other] : before.level().objects) {
        if (distance(other.at, where.at) <= where.radius && fileShownBy(other) == fileShownBy(object) &&
            other.thingType() == object.thingType() && !isUntouchable(before, id))
            doomed.push_back(id);
    }
    Level level = before.level();
    for (const ObjectId id : before.level().withDescendants(doomed)) level.objects.erase(id);
    return before.updated(std::move(level));
}

Topology placeStartOn(const Topology& before, TerrainId id) {
    constexpr int kRings = 15;
    const Terrain& ground = *before.ground(id);
    const Box box = ground.box();
    std::optional<std::pair<double, Point>> best;
    Window{-kRings, -kRings, kRings, kRings}.each([&](int east, int north) {
        const Point size = box.max - box.min;
        const Point at = rounded(box.centre() + Point{size.x / 32 * east, size.y / 32 * north}, kUnit);
        if (before.groundOf(before.sectorAt(at)) != &ground || before.walls().nearest(at, 32 * kUnit)) return;
        const std::pair cost(degreesAt(ground, at) + 1.5 * std::hypot(east, north), at);
        if (!best || cost < *best) best = cost;
    });
    if (!best) return before;
    Object start = newThing(before.level(), kPlayerStart, best->second);
    start.angle = 90;
    return placeObject(before, std::move(start));
}

Level withoutTerrain(const Level& level) {
    if (level.terrains.empty()) return level;
    Topology flat(level);
    for (const auto& [id, terrain] : level.terrains) {
        if (Result<Topology> less = removeTerrain(flat, id)) flat = *std::move(less);
    }
    return flat.level();
}

}  // namespace merlon
