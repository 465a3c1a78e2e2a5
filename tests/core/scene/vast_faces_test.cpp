#include <gmock/gmock.h>

#include <random>

#include "core/base/checkpoints.h"
#include "core/render/camera.h"
#include "core/scene/picking.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/games.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

/// One room of that many walls, whose north side is a saw.
Topology sawtoothedRoom(std::uint32_t walls) {
    Level level;
    const SectorId sector = level.sectors.add(room().level().sectors[SectorId(0)]);
    const double width = 0.25 * (walls - 3);
    level.vertices.add({.at = pointAt(width, 0)});
    level.vertices.add({.at = pointAt(0, 0)});
    for (std::uint32_t i = 0; i + 2 < walls; ++i) level.vertices.add({.at = pointAt(0.25 * i, 256 + 8 * (i % 2))});
    for (std::uint32_t i = 0; i < walls; ++i)
        level.walls.add(
            {.from = VertexId(i), .to = VertexId((i + 1) % walls), .front = level.sides.add({.sector = sector})});
    return Topology(level);
}

TEST(VastFaces, AreFoundBesideEachOfTheirWalls) {
    const Topology level = sawtoothedRoom(1000);
    const FaceId inside = level.faceAt(pointAt(99, 99));
    ASSERT_NE(inside, Topology::kOutside);
    for (const auto& [id, wall] : level.level().walls) {
        ASSERT_EQ(level.faceBeside({id, Facing::Front}), inside);
        ASSERT_EQ(level.faceBeside({id, Facing::Back}), Topology::kOutside);
    }
}

TEST(VastFaces, HoldThePointsThatEveryEdgeSaysTheyHold) {
    std::mt19937 dice(2);
    // On so coarse a lattice, many points lie on an edge or level with a corner.
    const auto step = [&] { return pointAt(static_cast<int>(dice() % 5) - 2, static_cast<int>(dice() % 5) - 2); };
    for (const std::size_t count : {257U, 900U, 2000U}) {
        std::vector<Point> points{{}};
        while (points.size() < count) points.push_back(points.back() + step());
        const Ring ring(points, std::vector<RingEdge>(count));
        int held = 0;
        for (const Point corner : points) {
            const Point point = corner + step();
            ASSERT_EQ(ring.encloses(point), windingNumber(points, point) != 0) << count;
            held += ring.encloses(point);
        }
        EXPECT_GT(held, 50);
    }
}

TEST(VastFaces, AreTooSlowToMeshBetweenTwoEventsHoweverSmallTheEdit) {
    for (const std::uint32_t walls : {1000U, 6000U}) {
        const Topology level = sawtoothedRoom(walls);
        const Scene scene(level, starterAssets());
        for (const std::string& edit :
             {drawBox(64, 64, 96, 96), std::string("{'op':'set-sector','at':[99,99],'floor':8}")})
            EXPECT_EQ(scene.isFarFrom(edited(level, {edit})), walls > Scene::kMostEdgesAtOnce) << edit;
        EXPECT_FALSE(scene.isFarFrom(edited(level, {drawBox(0, -512, 64, -448)})));
    }
}

TEST(VastFaces, LikewiseWhereTheEditIsToASectorThatLendsThemItsLight) {
    for (const std::uint32_t walls : {1000U, 6000U}) {
        const Topology level =
            edited(sawtoothedRoom(walls), {drawBox(0, -512, 64, -448), "{'op':'set-sector','at':[99,99],'tag':3}",
                                           "{'op':'set-wall','at':[1,-480],'special':213,'tag':3}"});
        const Scene scene(level, assetsOf(level.level()));
        EXPECT_EQ(scene.isFarFrom(edited(level, {"{'op':'set-sector','at':[32,-480],'light':40}"})),
                  walls > Scene::kMostEdgesAtOnce);
    }
}

TEST(VastFaces, CanBeCalledOffWhileTheyAreFilled) {
    const Topology level = sawtoothedRoom(6000);
    const Checkpoints calledOff([](double) { return false; });
    EXPECT_THROW(std::ignore = level.face(level.faceAt(pointAt(99, 99))).innerPoint(), CalledOff);
}

using VastFloors = InAWorkspace;

TEST_F(VastFloors, GetTheirSlopeHandlesFromAnotherThread) {
    holdsWork = true;
    for (const std::uint32_t walls : {1000U, 6000U}) {
        open(sawtoothedRoom(walls));
        workspace.document.select({Item(SectorId(0), FlatKind::Floor)});
        EXPECT_EQ(workspace.tools.overlay().handles.size(), walls > Scene::kMostEdgesAtOnce ? 0 : SlopeEdges::kMost);
        finishWork();
        EXPECT_EQ(workspace.tools.overlay().handles.size(), SlopeEdges::kMost);
        EXPECT_THAT(workspace.tools.slopeEdges(), testing::Contains(level().segment(WallId(0))));
    }
    workspace.document.select({Item(SectorId(0), FlatKind::Ceiling)});
    workspace.document.select({});
    finishWork();
    EXPECT_THAT(workspace.tools.slopeEdges(), testing::IsEmpty());
}

TEST(SurfacePicker, MeetsWhatSinglePicksMeetInARealMapAndOnTerrain) {
    const Topology hills =
        edited(Topology(), {"{'op':'new-terrain','columns':33,'rows':33,'cell':32,'at':[0,0],'hills':120}",
                            "{'op':'place','thing':1,'at':[500,500]}"});
    for (const Topology& level : {Topology(must(openLevel(findFreedoom("MAP12"), {"MAP12"}))), hills}) {
        const Scene scene(level, starterAssets());
        const Object& start = level.level().objects[level.level().playerStart()];
        const Vector3 eye = lifted(start.at, scene.source().baseOf(start) + 41);
        SurfacePicker picker(scene);
        std::mt19937 dice(5);
        int hits = 0;
        for (int i = 0; i < 300; ++i) {
            const Ray ray =
                Camera{eye, static_cast<double>(dice() % 3600) / 10, static_cast<double>(dice() % 60) - 40}.rayThrough(
                    0, 0);
            const std::optional<Hit> expected = pick(scene, ray, [](const Prop&) { return false; });
            const std::optional<Hit> hit = picker.surfaceOn(ray);
            ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
            if (!hit || !expected) continue;
            ++hits;
            EXPECT_EQ(hit->item, expected->item) << i;
            EXPECT_EQ(hit->distance, expected->distance) << i;
        }
        EXPECT_GT(hits, 100);
    }
}

}  // namespace
}  // namespace merlon
