#include <gmock/gmock.h>

#include <random>

#include "core/edit/terrain/landscape.h"
#include "core/edit/terrain/outdoors.h"
#include "core/geometry/predicates.h"
#include "core/render/ground_view.h"
#include "core/scene/picking.h"
#include "core/terrain/heightmap.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

/// Rough ground with cells of 12, with a few outlines of every kind drawn on it by chance.
Topology randomLandscape(unsigned seed) {
    std::mt19937 dice(seed);
    Heightmap map{150, 90};
    for (int i = 0; i < map.columns * map.rows; ++i) map.samples.push_back(static_cast<float>(dice() % 24));
    Topology level = must(addTerrain({}, must(terrainFrom(map, {pointAt(-600, -480), 12}))));
    for (int stroke = 0; stroke < 6; ++stroke) {
        // Half of them lie on the terrain's own grid, where walls run along cells and through their corners.
        const int grid = dice() % 2 ? 12 : 1;
        const Point centre = pointAt(12.0 * (dice() % 100) - 300, 12.0 * (dice() % 40) - 192);
        std::vector<Point> points(3 + dice() % 3);
        for (Point& point : points)
            point = centre + rounded(pointAt(dice() % 400 - 200.0, dice() % 400 - 200.0), grid * kUnit);
        if (dice() % 3 == 0) points = Stroke::rectangle(Box::of(points[0], points[1])).points;
        const Result<Topology> drawn =
            drawOutdoors(level, {points, dice() % 4 > 0}, static_cast<Outdoors>(dice() % kOutdoorsNames.size()));
        if (errorOf(drawn).find("too small for a house") == std::string::npos) level = must(drawn);
    }
    return level;
}

/// Empty when the meshes cover the terrain's sectors once, and each edge that no two triangles share lies along a wall,
/// from one corner of that wall's mesh to the next.
std::string cracksIn(const Topology& topology, const std::vector<GroundMesh>& meshes) {
    const Level& level = topology.level();
    std::map<std::pair<Float3, Float3>, int> edges;
    double area = 0;
    for (const GroundMesh& mesh : meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const Float3& from = mesh.vertices[mesh.indices[i]].position;
            const Float3& to = mesh.vertices[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]].position;
            edges[std::minmax(from, to)] += (from < to) - (to < from);
            area += (static_cast<double>(from[0]) * to[1] - static_cast<double>(to[0]) * from[1]) / 2;
        }
    }
    for (const auto& [id, face] : topology.faces()) area -= level.terrainOf(face->sector) ? face->size() : 0;
    if (std::abs(area) > 1) return "the area is off by " + std::to_string(area);

    const Scene scene(topology, starterAssets());
    for (const auto& [edge, count] : edges) {
        if (count == 0) continue;
        const Vector3 middle = (vectorOf(edge.first) + vectorOf(edge.second)) / 2;
        const WallId wall = topology.walls().nearest(planPoint(middle), kUnit / 100);
        if (!wall) return "an open edge at " + pointText(planPoint(middle));
        if (level.isHorizon(wall)) continue;
        // Where the wall shows nothing, the floor beyond it must be just as high.
        for (const Float3& end : {edge.first, edge.second}) {
            bool met = false;
            for (const auto& [mesh, patch] : scene.patchesOf({wall})) {
                for (const MeshVertex& vertex : mesh->verticesOf(*patch))
                    met |= (vectorOf(vertex.position) - vectorOf(end)).norm() < 0.01;
            }
            for (const Facing facing : kFacings) {
                const SectorId sector = level.sectorOn({wall, facing});
                if (!sector || level.terrainOf(sector)) continue;
                const double floor = level.sectors[sector].floor.height;
                const double roof = level.sectors[sector].ceiling.height + level.sectors[sector].roof;
                met |=
                    std::abs((level.sectors[sector].isRoofed() && end[2] > floor + 64 ? roof : floor) - end[2]) < 0.01;
            }
            if (!met) return "nothing meets the ground at " + pointText(planPoint(vectorOf(end)));
        }
    }
    return "";
}

TEST(Ground, HasNoCrackAgainstRandomOutlinesAtAnyLevelOfDetail) {
    std::set<int> levels;
    for (unsigned seed = 0; seed < 10; ++seed) {
        const Topology topology = randomLandscape(seed);
        const Vector3 eye(-700 + 200.0 * seed, seed % 2 ? -400 : 100, seed % 3 ? 40 : 1000);
        std::vector<GroundMesh> meshes;
        for (const GroundBlock& block : groundBlocksFor(topology, eye, 1)) {
            levels.insert(block.level);
            for (GroundMesh& mesh : groundMeshes(topology, block)) meshes.push_back(std::move(mesh));
        }
        EXPECT_EQ(cracksIn(topology, meshes), "") << "seed " << seed;
    }
    EXPECT_GE(levels.size(), 2U);
}

TEST(Ground, SimplifiedItHasNoCrackAndStaysWithinTheError) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const Topology topology = randomLandscape(seed);
        const Terrain& ground = *topology.ground(TerrainId(0));
        std::vector<GroundMesh> meshes;
        for (const auto& [id, face] : topology.faces()) {
            if (topology.groundOf(face->sector)) meshes.push_back(simplifiedGround(topology, face->areas[0], 14));
        }
        EXPECT_EQ(cracksIn(topology, meshes), "") << "seed " << seed;
        double worst = 0;
        std::size_t triangles = 0;
        for (const GroundMesh& mesh : meshes) {
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3, ++triangles) {
                const auto corner = [&](int which) {
                    return vectorOf(mesh.vertices[mesh.indices[i + which]].position);
                };
                Box box = Box::of(planPoint(corner(0)), planPoint(corner(1)));
                box.add(planPoint(corner(2)));
                const std::array<Point, 3> plan{planPoint(corner(0)), planPoint(corner(1)), planPoint(corner(2))};
                const auto plane = planeThrough(plan, {corner(0).z(), corner(1).z(), corner(2).z()});
                windowAround(ground, box).each([&](int column, int row) {
                    const Point at = ground.pointOf(column, row);
                    if (plane && turn(plan[0], plan[1], at) >= 0 && turn(plan[1], plan[2], at) >= 0 &&
                        turn(plan[2], plan[0], at) >= 0)
                        worst = std::max(worst, std::abs(plane->heightAt(at) - ground.height(column, row)));
                });
            }
        }
        EXPECT_LE(worst, 14.01) << "seed " << seed;
        EXPECT_LT(triangles, 149U * 89);
    }
}

TEST(Ground, AViewKeptThroughEditsEqualsANewOneAndRemakesOnlyWhatChanged) {
    Topology topology = edited({}, {"{'op':'new-terrain','columns':129,'rows':129,'hills':300}",
                                    drawBox(256, 256, 512, 448), "{'op':'place','thing':1,'at':[600,300]}"});
    Scene scene(topology, starterAssets());
    GroundView kept;
    const auto look = [&](GroundView& view, const Scene& at) {
        return view.update(at, {500, 500, 300}, 1, [](const Bounds&) { return true; });
    };
    std::uint64_t newest = look(kept, scene).size();
    for (const char* line : {"{'op':'sculpt','brush':'raise','at':[600,300],'radius':100}",
                             "{'op':'move','sectors':[300,300],'by':[64,-32]}",
                             "{'op':'sculpt','brush':'paint','layer':3,'at':[90,90],'radius':80}",
                             "{'op':'draw','points':[[100,700],[333,801]]}",
                             "{'op':'set-sector','at':[400,300],'floor':40}", "{'op':'delete','sectors':[400,300]}"}) {
        scene.update(topology = edited(topology, {line}));
        EXPECT_EQ(staleness(scene), "") << line;
        GroundView fresh;
        const auto mine = look(kept, scene);
        const auto right = look(fresh, Scene(Topology(topology.level()), starterAssets()));
        ASSERT_EQ(mine.size(), right.size());
        std::size_t remade = 0;
        for (std::size_t i = 0; i < mine.size(); ++i) {
            EXPECT_TRUE(mine[i].piece->meshes == right[i].piece->meshes) << line;
            remade += mine[i].piece->revision > newest;
        }
        EXPECT_EQ(remade, 1U) << line;
        newest += remade;
    }
}

TEST(Ground, ARayComesDownOnTheSurfaceAndThroughARoofOnTheBuilding) {
    const Topology topology = edited({}, {"{'op':'new-terrain','hills':400}", drawBox(1024, 1024, 1280, 1280)});
    const Scene scene(topology, starterAssets());
    const Ray slanting{{-500, 100, 900}, Vector3(3, 1, -1).normalized()};
    const Hit hit = pick(scene, slanting).value();
    EXPECT_EQ(hit.item.flat(), FlatKind::Floor);
    EXPECT_NEAR(slanting.at(hit.distance).z(), groundUnder(topology, planPoint(slanting.at(hit.distance))), 1e-3);
    const Hit roof = pick(scene, {{1100, 1100, 2000}, {0, 0, -1}}).value();
    EXPECT_EQ(roof.item, Item(topology.sectorAt(pointAt(1100, 1100))));
    EXPECT_EQ(2000 - roof.distance, sectorAt(topology, 1100, 1100).floor.height + 144);
    EXPECT_FALSE(pick(scene, {{100, 100, 900}, {0, 0, 1}})) << "there is nothing in the sky";
}

}  // namespace

}  // namespace merlon
