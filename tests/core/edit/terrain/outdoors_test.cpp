#include <gmock/gmock.h>

#include "core/checks/problems.h"
#include "core/edit/terrain/landscape.h"
#include "core/editor/commands/building.h"
#include "core/formats/merlon/level_file.h"
#include "core/storage/files.h"
#include "core/terrain/sampling.h"
#include "core/topology/poses.h"
#include "tests/support/source_path.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// From (0, 0) to (4096, 4096).
Topology hills(std::vector<std::string> more = {}) {
    more.insert(more.begin(), "{'op':'new-terrain','hills':600,'seed':2}");
    return edited({}, more);
}
double groundAt(const Topology& topology, double x, double y) { return groundUnder(topology, pointAt(x, y)); }
const Wall& wallAt(const Topology& topology, double x, double y) {
    return topology.level().walls[sideAt(topology, x, y).wall];
}

TEST(Outdoors, AClosedStrokeIsABuildingThatLevelsTheGroundUntilItIsRazed) {
    const Topology built = hills({drawBox(1000, 1000, 1300, 1200)});
    const Sector& house = sectorAt(built, 1100, 1100);
    EXPECT_EQ(house.ceiling.height - house.floor.height, 128);
    EXPECT_TRUE(house.isRoofed());
    EXPECT_TRUE(wallAt(built, 999, 1100).closed);
    EXPECT_EQ(built.level().side(sideAt(built, 999, 1100))->middle, Name("STONEGRY"));
    for (const auto& [x, y] : {std::pair(999, 1001), {1150, 1201}, {1301, 1199}})
        EXPECT_NEAR(groundAt(built, x, y), house.floor.height, 1e-3);
    EXPECT_EQ(groundAt(built, 700, 1100), groundAt(hills(), 700, 1100));
    EXPECT_NE(groundAt(built, 999, 1001), groundAt(hills(), 999, 1001));

    const Topology razed = edited(built, {"{'op':'delete','sectors':[1100,1100]}"});
    EXPECT_EQ(razed.level().walls.size(), 4U);
    EXPECT_TRUE(*razed.ground(TerrainId(0)) == *hills().ground(TerrainId(0)));
}

TEST(Outdoors, ABuildingRidesTheGroundWhenMovedOrCopied) {
    const Topology built = hills({drawBox(1000, 1000, 1200, 1200)});
    const double rise = groundAt(hills(), 2900, 2300) - groundAt(hills(), 1100, 1100);
    ASSERT_GT(std::abs(rise), 30);
    for (const char* op : {"move", "duplicate"}) {
        const Topology after =
            edited(built, {std::string("{'op':'") + op + "','sectors':[1100,1100],'by':[1800,1200]}"});
        EXPECT_NEAR(sectorAt(after, 2900, 2300).floor.height - sectorAt(built, 1100, 1100).floor.height, rise, 1) << op;
        EXPECT_TRUE(wallAt(after, 2799, 2300).closed) << op;
    }
}

TEST(Outdoors, ADoorLeadsFromTheGroundOutsideToTheFloorInside) {
    const Topology level = hills({drawBox(1000, 1000, 1300, 1200), "{'op':'make-doorway','at':[1150,990],'door':true}",
                                  "{'op':'place','thing':1,'at':[1150,900]}"});
    const Sector& door = sectorAt(level, 1150, 992);
    EXPECT_EQ(door.floor.height, sectorAt(level, 1150, 1100).floor.height);
    EXPECT_EQ(door.ceiling.height, door.floor.height);
    EXPECT_EQ(door.roof, 128);
    EXPECT_NEAR(groundAt(level, 1150, 980), door.floor.height, 1e-3);
    for (const int y : {983, 1001}) {
        EXPECT_EQ(wallAt(level, 1150, y).action.special, 1);
        EXPECT_FALSE(wallAt(level, 1150, y).has(kBlocking));
    }
    EXPECT_TRUE(wallAt(level, 1119, 990).closed);
    EXPECT_TRUE(findProblems(level, *starterAssets()).empty());
}

TEST(Outdoors, AnOpenStrokeIsAFenceThatStandsOnTheGroundOrABarrierThatShowsNothing) {
    const Topology level = hills({"{'op':'draw','points':[[500,500],[1500,900]]}",
                                  "{'op':'draw','points':[[1000,300],[1000,1300]],'as':'barrier'}"});
    const Scene scene(level, starterAssets());
    ASSERT_EQ(scene.patchesOf({sideAt(level, 600, 540).wall}).size(), 2U);
    for (const auto& [mesh, patch] : scene.patchesOf({sideAt(level, 1400, 860).wall})) {
        for (const MeshVertex& vertex : mesh->verticesOf(*patch))
            EXPECT_NEAR(vertex.position[2] - groundAt(level, vertex.position[0], vertex.position[1]),
                        64 * (1 - vertex.v), 0.01);
    }
    EXPECT_TRUE(wallAt(level, 1000, 1200).has(kBlocking));
    EXPECT_THAT(scene.patchesOf({sideAt(level, 1000, 1200).wall}), IsEmpty());
}

TEST(Outdoors, RaisingPartOfAYardMakesAWallAndNotAMound) {
    const Topology yard =
        hills({"{'op':'draw','points':[[1000,1000],[1600,1000],[1600,1600],[1000,1600]],'close':true,'as':'yard'}",
               "{'op':'inset','at':[1300,1300],'by':32}"});
    const Topology walled = edited(yard, {"{'op':'set-sector','at':[1010,1300],'floor':900}"});
    EXPECT_EQ(groundAt(walled, 990, 1300), groundAt(yard, 990, 1300));
    EXPECT_NEAR(groundAt(edited(walled, {"{'op':'set-sector','at':[1010,1300],'plinth':0}"}), 990, 1300), 900, 1e-3);
}

TEST(Outdoors, RoomsThatATerrainSurroundsBecomeBuildingsAndOneThatItFillsGetsItsFloor) {
    const Topology around = room({"{'op':'new-terrain','at':[-1024,-1024],'hills':200}"});
    EXPECT_TRUE(sectorAt(around, 100, 100).isRoofed());
    EXPECT_TRUE(wallAt(around, -1, 100).closed);
    EXPECT_NEAR(groundAt(around, -1, 100), 0, 1e-3);
    EXPECT_THAT(findDefects(around), IsEmpty());

    const Topology cave = edited(around, {"{'op':'set-sector','at':[100,100],'terrain':true}"});
    EXPECT_EQ(groundAt(cave, 100, 100), heightAt(cave.level().terrains[TerrainId(0)], pointAt(100, 100)));
    EXPECT_GE(sectorAt(cave, 100, 100).ceiling.height, groundAt(cave, 100, 100) + 128);
}

TEST(Sculpting, EachBrushDoesWhatItsNameSays) {
    const Topology flat = edited({}, {"{'op':'new-terrain'}"});
    const auto after = [](const Topology& before, const std::string& fields) {
        return edited(before, {"{'op':'sculpt','at':[1024,1024],'radius':256," + fields + "}"});
    };
    const Topology hill = after(flat, "'brush':'raise'");
    EXPECT_EQ(groundAt(hill, 1024, 1024), 32);
    EXPECT_EQ(groundAt(hill, 1152, 1024), 16);
    EXPECT_EQ(groundAt(hill, 1280, 1024), 0);
    EXPECT_EQ(after(hill, "'brush':'lower'").level(), flat.level());
    EXPECT_THAT(groundAt(after(hill, "'brush':'smooth'"), 1024, 1024),
                testing::AllOf(testing::Lt(31), testing::Gt(24)));
    EXPECT_EQ(groundAt(after(hill, "'brush':'flatten','height':10"), 1120, 1024), 10);
    EXPECT_EQ(groundAt(after(flat, "'brush':'ramp','to':[2048,1024],'to-height':200"), 1280, 1056), 50);
    const auto [low, high] = rangeIn(after(flat, "'brush':'noise'").level().terrains[TerrainId(0)], {0, 0, 128, 128});
    EXPECT_TRUE(low < -1 && high > 1 && high - low < 64);
    const Topology painted = after(flat, "'brush':'paint','layer':3");
    EXPECT_EQ(spotAt(*painted.ground(TerrainId(0)), 32, 32).shares, (std::array<float, 4>{0, 0, 1, 0}));
    EXPECT_EQ(after(painted, "'brush':'unpaint'").ground(TerrainId(0))->paint.at(32, 32), Paint());
}

TEST(Sculpting, RulesPutRockOnSteepGroundAndSnowOnHighGround) {
    const Topology level = edited(
        {}, {"{'op':'new-terrain'}", "{'op':'sculpt','brush':'flatten','at':[2048,2048],'radius':1024,'height':1500}"});
    const Terrain& terrain = *level.ground(TerrainId(0));
    EXPECT_EQ(spotAt(terrain, 4, 4).shares[0], 1);
    EXPECT_EQ(spotAt(terrain, 64 + 24, 64).shares[2], 1);
    EXPECT_EQ(spotAt(terrain, 64, 64).shares[3], 1);
}

TEST(Sculpting, ScatteringTwiceAddsNothingAndKeepsOutOfBuildings) {
    const std::string trees = "{'op':'scatter','model':':/kit/tree.obj','at':[1100,1100],'radius':600,'spacing':100";
    const Topology wood = hills({drawBox(1000, 1000, 1300, 1300), trees + "}"});
    EXPECT_GT(wood.level().objects.size(), 60U);
    for (const auto& [id, tree] : wood.level().objects) EXPECT_FALSE(box(990, 990, 1310, 1310).contains(tree.at));
    EXPECT_EQ(edited(wood, {trees + "}"}).level(), wood.level());
    EXPECT_TRUE(edited(wood, {trees + ",'erase':true}"}).level().objects.empty());
}

class Brushing : public InAWorkspace {};

TEST_F(Brushing, AStrokeIsOneStepThatReplacesOnlyItsTilesAndLiftsWhatStandsThere) {
    open(hills({"{'op':'place','thing':1,'at':[600,500]}"}));
    const Level before = level();
    const double stood = workspace.view.scene().props().find(ObjectId(0))->pose.position.z();
    workspace.tools.take(toolNamed("brush-raise"));
    workspace.tools.press(at(500, 500));
    workspace.tools.move(at(700, 500));
    const double moving = groundAt(shown(), 700, 500);
    for (int i = 0; i < 3; ++i) workspace.tools.tick();
    EXPECT_GT(groundAt(shown(), 700, 500), moving) << "it goes on while held";
    workspace.tools.release(at(700, 500));
    EXPECT_EQ(steps(), 1U);
    EXPECT_EQ(workspace.tools.tool().id, "brush-raise");
    EXPECT_GT(workspace.view.scene().props().find(ObjectId(0))->pose.position.z(), stood + 5);
    const Grid<float>& old = before.terrains[TerrainId(0)].samples;
    for (const auto& [id, tile] : level().terrains[TerrainId(0)].samples.tiles())
        EXPECT_EQ(&*tile == &old.tile(id), id.value != 0);
    workspace.tools.undo();
    EXPECT_EQ(level(), before);
}

TEST_F(Brushing, In3DItWorksWhereTheRayMeetsTheGroundAndShiftLowers) {
    open(hills());
    const Vector3 target(2000, 2000, groundAt(shown(), 2000, 2000));
    workspace.tools.take(toolNamed("brush-raise"));
    held.shift = true;
    drag(toward({1500, 1500, 1500}, target), toward({1500, 1500, 1500}, target));
    EXPECT_NEAR(groundAt(shown(), 2000, 2000), target.z() - 4.8, 0.2);
}

TEST_F(Brushing, WallsDrawnIn3DLandOnTheGroundUnderThePointer) {
    open(hills());
    const auto on = [&](double x, double y) {
        return toward({1500, 800, 1500}, {x, y, groundAt(workspace.document.committed(), x, y)});
    };
    workspace.tools.take(toolNamed("rectangle"));
    drag(on(1024, 1536), on(2048, 2560));
    EXPECT_EQ(shown().face(shown().faceAt(pointAt(1030, 2000))).rings[0]->box, box(1024, 1536, 2048, 2560));
}

TEST(LevelFile, VersionTwoAlwaysOpensWhole) {
    const std::string text = must(readFile(sourcePath("tests/fixtures/version-2.merlon")));
    const Level level = must(readLevelFile(text));
    const Terrain& terrain = level.terrains[TerrainId(0)];
    EXPECT_EQ(terrain.height(0, 0), 7);
    EXPECT_EQ(terrain.height(64, 4), 23.5);
    EXPECT_EQ(terrain.paint.at(2, 2), (Paint{0, 255, 0, 0}));
    EXPECT_EQ(level.sectors[SectorId(1)].roof, 16);
    EXPECT_TRUE(level.walls[WallId(4)].closed);
    EXPECT_EQ(must(readLevelFile(writeLevelFile(level))), level);

    std::string damaged = text;
    damaged[damaged.find("\"heights\": \"") + 20] ^= 1;
    EXPECT_THAT(errorOf(readLevelFile(damaged)), HasSubstr("terrain tile 1 of 3: its data is damaged"));
}

}  // namespace

}  // namespace merlon
