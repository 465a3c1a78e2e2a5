#include "core/editor/commands/selection_commands.h"
#include "core/editor/viewpoints.h"
#include "tests/support/bench_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using Tools = OnTheBench;

TEST_F(Tools, ARectangleShowsWhileDraggedAndIsOneStepOnRelease) {
    bench.setTool(Tool::Rectangle);
    bench.press(at(3, -2));
    bench.move(at(130, 60));
    EXPECT_THAT(floorAreas(bench.scene().topology()), ElementsAre(Pair(0, 128 * 64)));
    EXPECT_EQ(steps(), 0U);
    bench.release(at(250, 60));
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 64)));
    EXPECT_EQ(steps(), 1U);
    EXPECT_EQ(bench.selection().sectors().size(), 1U);
}

TEST_F(Tools, AStrokeInSolidSpaceShowsItsRoomBeforeItIsClosed) {
    bench.setTool(Tool::Draw);
    click(0, 0);
    click(0, 128);
    click(300, 300);
    bench.stepBack();
    bench.move(at(128, 128));
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 128 * 64)));
    click(128, 128);
    click(128, 0);
    click(2, 1);
    EXPECT_FALSE(bench.busy());
    EXPECT_EQ(level().walls.size(), 4U);
}

TEST_F(Tools, EnterEndsAStrokeAtItsLastClickNotAtThePointer) {
    open(room());
    bench.setTool(Tool::Draw);
    click(64, 0);
    click(64, 256);
    bench.move(at(200, 100));
    bench.confirm();
    EXPECT_EQ(level().walls.size(), 7U);
}

TEST_F(Tools, ALengthAndAngleCanBeTyped) {
    open(room());
    bench.setTool(Tool::Draw);
    click(64, 64);
    for (const char key : std::string("50<90")) EXPECT_TRUE(bench.type(key));
    bench.confirm();
    bench.confirm();
    EXPECT_EQ(level().segment(WallId(4)), (Segment{pointAt(64, 64), pointAt(64, 114)}));
}

TEST_F(Tools, ADragThatPassesOverOtherWallsAndComesBackLeavesNoTrace) {
    open(room({drawBox(96, 96, 160, 160)}));
    const Level before = level();
    bench.press(at(256, 40));
    bench.move(at(64, 40));
    EXPECT_NE(shown().level(), before);
    bench.release(at(256, 40));
    EXPECT_EQ(level(), before);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(Tools, EscapeDiscardsADrag) {
    open(room());
    bench.press(at(256, 256));
    bench.move(at(320, 320));
    bench.cancel();
    bench.release(at(320, 320));
    EXPECT_EQ(shown().level(), room().level());
}

TEST_F(Tools, ADraggedVertexSnapsToTheGridToVerticesAndWithCtrlToNothing) {
    open(room({drawBox(301, 301, 400, 400)}));
    const auto landing = [&](double x, double y) {
        bench.press(at(256, 256));
        bench.move(at(x, y));
        const Point point = bench.overlay().dots.at(0).at;
        bench.cancel();
        return point;
    };
    EXPECT_EQ(landing(230, 219), pointAt(224, 224));
    EXPECT_EQ(landing(298, 297), pointAt(301, 301));
    held.control = true;
    EXPECT_EQ(landing(298, 297), pointAt(298, 297));
}

TEST_F(Tools, ADragOnAnUnselectedFloorBoxesAndOnASelectedOneMoves) {
    open(room({drawBox(96, 96, 160, 160)}));
    drag(64, 64, 192, 192);
    EXPECT_THAT(bench.selection().sectors(), ElementsAre(shown().sectorAt(pointAt(128, 128))));
    EXPECT_EQ(bench.selection().size(), 1U);
    drag(128, 128, 160, 128);
    EXPECT_EQ(shown().sectorAt(pointAt(180, 128)), bench.selection().sectors().at(0));
}

TEST_F(Tools, CtrlClickAddsAndRemoves) {
    open(room());
    click(0, 128);
    held.control = true;
    click(256, 128);
    click(128, 128);
    click(0, 128);
    EXPECT_EQ(bench.selection(), (Selection{WallId(2), SectorId(0)}));
}

TEST_F(Tools, DeletingABoxedAnnexLeavesItsNeighbourWhole) {
    open(room({drawBox(256, 64, 384, 192)}));
    drag(240, 32, 400, 224);
    deleteTargets(bench);
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 256)));
    EXPECT_THAT(flawsOf(shown()), IsEmpty());
}

TEST_F(Tools, AClickIn3DSelectsOneSurfaceAndTheWheelRaisesIt) {
    open(room());
    drag(toward({128, 9, 64}, {128, 128, 128}), toward({128, 9, 64}, {128, 128, 128}));
    EXPECT_EQ(bench.selection(), Selection{Item(SectorId(0), FlatKind::Ceiling)});
    for (int notch = 0; notch < 3; ++notch) raiseSelection(bench, 8, FlatKind::Floor);
    EXPECT_EQ(sectorAt(shown(), 9, 9).ceiling.height, 152);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(Tools, TheFirstThingIsThePlayerStartAndALevelOpensThere) {
    open(room({"{'op':'set-sector','at':[9,9],'floor':16}"}));
    bench.setTool(Tool::Thing);
    drag(64, 64, 64, 200);
    open(bench.committed());
    EXPECT_EQ(bench.camera().position, Vector3(64, 64, 57));
    EXPECT_EQ(bench.camera().yaw, 90);
}

TEST_F(Tools, ACameraCarriedIntoAHigherRoomStaysAboveItsFloor) {
    open(room({drawBox(96, 96, 160, 160), "{'op':'set-sector','at':[128,128],'floor':64}"}));
    EXPECT_EQ(carriedTo(bench.scene(), pointAt(128, 128), {.position = {9, 9, 41}}).position, Vector3(128, 128, 105));
}

}  // namespace
}  // namespace merlon
