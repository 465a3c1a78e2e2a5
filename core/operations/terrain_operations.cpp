#include "core/base/text.h"
#include "core/edit/terrain/blocks.h"
#include "core/edit/terrain/landscape.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/merlon/terrain_records.h"
#include "core/formats/refusal.h"
#include "core/operations/call.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

HeightmapOptions heightmapOptions(const Call& call) {
    static constexpr std::array<std::string_view, 2> kOrders{"little", "big"};
    HeightmapOptions options;
    if (const auto encoding = call.in.find("encoding"))
        options.encoding = static_cast<HeightEncoding>(encoding->choice(kHeightEncodingNames));
    if (const auto order = call.in.find("byte-order")) options.bigEndian = order->choice(kOrders) == 1;
    if (const auto nodata = call.in.find("nodata")) options.nodata = nodata->number(std::numeric_limits<double>::max());
    call.in.read("columns", options.columns);
    if (call.in.find("columns") && options.columns < 2) call.in["columns"].refuse("at least 2");
    call.in.read("bits", options.bits);
    return options;
}

Result<Topology> importHeightmap(const Call& call) {
    Siting siting;
    if (const auto at = call.in.find("at")) siting.origin = at->point();
    call.in.read("cell", siting.cell);
    call.in.read("scale", siting.scale);
    call.in.read("offset", siting.offset);
    const int side = call.valueOr("resample", 0);
    if (side != 0 && (side < 2 || side > Terrain::kLargestSide))
        call.in["resample"].refuse("from 2 to " + std::to_string(Terrain::kLargestSide));
    const auto sectors = call.in.find("sectors");

    Call::File file = call.file(call.in["file"]);
    Warnings warnings;
    Result<Heightmap> map = readHeightmap(std::exchange(file.bytes, {}), file.extension(), heightmapOptions(call),
                                          warnings, call.context.progress);
    if (!map) return map.error().in(file.path);
    for (const std::string& warning : warnings) call.warn(file.path, warning);
    if (call.valueOr("smooth", /*fallback=*/false)) smoothTerraces(*map, call.context.progress);
    if (side != 0) map = resampled(*map, side);
    const Result<Terrain> terrain = terrainFrom(*map, siting);
    Result<Topology> after =
        terrain ? addTerrain(call.topology, *terrain, sectors ? call.sectors(*sectors) : std::vector<SectorId>())
                : terrain.error();
    if (const Status few = after ? checkSampleCount(after->level()) : after.error(); !few)
        return few.error().in(file.path);
    return call.valueOr("start", /*fallback=*/false) ? placeStartOn(*after, call.level().terrains.nextId()) : after;
}

Result<Topology> importBlocks(const Call& call) {
    BlockOptions options;
    if (const auto at = call.in.find("at")) options.origin = at->point();
    call.in.read("size", options.size, kCoordinateRange);
    call.in.read("across", options.across);
    call.in.read("storeys", options.storeys);
    call.in.read("top", options.top);
    call.in.read("side", options.side);
    const Call::File file = call.file(call.in["file"]);
    Warnings unheeded;
    const Result<Heightmap> map =
        readHeightmap(file.bytes, file.extension(), heightmapOptions(call), unheeded, call.context.progress);
    if (!map) return map.error().in(file.path);
    return addBitmapLevel(call.topology,
                          orRefuse(levelFromBlocks(orRefuse(blockHeights(*map, options)), options, call.level())),
                          call.facts());
}

/// The one at `at`, or without that the one nearest to the origin.
TerrainId terrainOf(const Call& call) {
    const auto at = call.in.find("at");
    const TerrainId id = terrainUnder(call.topology, at ? at->point() : Point());
    if (!id) throw Refusal("the level has no terrain");
    return id;
}

Result<Topology> newTerrain(const Call& call) {
    const auto side = [&](const char* key) {
        const int samples = call.valueOr(key, 129);
        if (samples < 2 || samples > Terrain::kLargestSide)
            call.in[key].refuse("from 2 to " + std::to_string(Terrain::kLargestSide));
        return samples;
    };
    const auto at = call.in.find("at");
    const Siting siting{at ? at->point() : Point(), call.valueOr("cell", 32.0), 1, call.valueOr("offset", 0.0)};
    const Heightmap map =
        rollingHeightmap(side("columns"), side("rows"), call.valueOr("hills", 0.0), call.valueOr("seed", 0));
    const Topology after = orRefuse(addTerrain(call.topology, orRefuse(terrainFrom(map, siting))));
    if (const Status few = checkSampleCount(after.level()); !few) return few.error();
    return after;
}

Result<Topology> setTerrain(const Call& call) {
    return changeTerrain(call.topology, terrainOf(call), [&](Terrain& terrain) {
        call.in.read("scale", terrain.scale);
        call.in.read("offset", terrain.offset);
        if (const auto layers = call.in.find("layers")) readLayers(*layers, terrain);
    });
}

std::vector<Point> pathOf(const Call& call) {
    const JsonField at = call.in["at"];
    return at.list(1)[0].isList() ? at.points() : std::vector{at.point()};
}

double radiusOf(const Call& call) {
    const double radius = call.valueOr("radius", Dab().radius);
    if (radius < 1 || radius > Dab::kWidest) call.in["radius"].refuse("from 1 to " + numberText(Dab::kWidest));
    return radius;
}

Result<Topology> brush(const Call& call) {
    const std::vector<Point> path = pathOf(call);
    const Terrain* terrain = call.level().terrains.find(terrainUnder(call.topology, path[0]));
    if (!terrain) return Error{"the level has no terrain"};
    Dab dab{static_cast<Dab::Kind>(call.in["brush"].choice(Dab::kKindNames)), path[0], radiusOf(call),
            call.valueOr("strength", 1.0)};
    if (dab.strength < 0 || dab.strength > 1) call.in["strength"].refuse("from 0 to 1");
    dab.toHeight = dab.height = call.valueOr("height", heightAt(*terrain, path[0]));
    if (dab.kind == Dab::Kind::Ramp) {
        dab.to = call.in["to"].point();
        dab.toHeight = call.valueOr("to-height", heightAt(*terrain, dab.to));
    }
    if (dab.kind == Dab::Kind::Paint) {
        dab.layer = static_cast<std::size_t>(call.in["layer"].whole()) - 1;
        if (dab.layer >= kGroundLayers) call.in["layer"].refuse("from 1 to " + std::to_string(kGroundLayers));
    }
    std::vector<Dab> dabs;
    for (const Point point : path) dabs.emplace_back(dab).at = point;
    return sculptTerrain(call.topology, dabs);
}

Result<Topology> scatterObjects(const Call& call) {
    const Object object = newObject(call);
    Scattering where{.radius = radiusOf(call)};
    call.in.read("spacing", where.spacing);
    call.in.read("steepest", where.steepest);
    Topology after = call.topology;
    for (const Point point : pathOf(call)) {
        where.at = point;
        after = call.valueOr("erase", /*fallback=*/false) ? unscatter(after, object, where)
                                                          : orRefuse(scatter(after, object, where));
    }
    return after;
}

}  // namespace

OperationTable terrainOperations() {
    return {
        {"import-heightmap", importHeightmap},
        {"import-blocks", importBlocks},
        {"new-terrain", newTerrain},
        {"set-terrain", setTerrain},
        {"delete-terrain", [](const Call& c) { return removeTerrain(c.topology, terrainOf(c)); }},
        {"sculpt", brush},
        {"scatter", scatterObjects},
    };
}

}  // namespace merlon
