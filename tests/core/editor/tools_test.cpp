#include "core/editor/commands/selection_commands.h"
#include "core/editor/viewpoints.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using Tools = InAWorkspace;

TEST_F(Tools, ARectangleShowsWhileDraggedAndIsOneStepOnRelease) {
    workspace.tools.take(toolNamed("rectangle"));
    workspace.tools.press(at(3, -2));
    workspace.tools.move(at(130, 60));
    EXPECT_THAT(floorAreas(workspace.view.scene().topology()), ElementsAre(Pair(0, 128 * 64)));
    EXPECT_EQ(steps(), 0U);
    workspace.tools.release(at(250, 60));
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 64)));
    EXPECT_EQ(steps(), 1U);
    EXPECT_EQ(workspace.document.selection().sectors().size(), 1U);
}

TEST_F(Tools, AStrokeInSolidSpaceShowsItsRoomBeforeItIsClosed) {
    workspace.tools.take(toolNamed("draw"));
    click(0, 0);
    click(0, 128);
    click(300, 300);
    workspace.tools.stepBack();
    workspace.tools.move(at(128, 128));
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 128 * 64)));
    click(128, 128);
    click(128, 0);
    click(2, 1);
    EXPECT_FALSE(workspace.tools.busy());
    EXPECT_EQ(level().walls.size(), 4U);
}

TEST_F(Tools, EnterEndsAStrokeAtItsLastClickNotAtThePointer) {
    open(room());
    workspace.tools.take(toolNamed("draw"));
    click(64, 0);
    click(64, 256);
    workspace.tools.move(at(200, 100));
    workspace.tools.confirm();
    EXPECT_EQ(level().walls.size(), 7U);
}

TEST_F(Tools, ALengthAndAngleCanBeTyped) {
    open(room());
    workspace.tools.take(toolNamed("draw"));
    click(64, 64);
    for (const char key : std::string("50<90")) EXPECT_TRUE(workspace.tools.type(key));
    workspace.tools.confirm();
    workspace.tools.confirm();
    EXPECT_EQ(level().segment(WallId(4)), (Segment{pointAt(64, 64), pointAt(64, 114)}));
}

TEST_F(Tools, ADragThatPassesOverOtherWallsAndComesBackLeavesNoTrace) {
    open(room({drawBox(96, 96, 160, 160)}));
    const Level before = level();
    workspace.tools.press(at(256, 40));
    workspace.tools.move(at(64, 40));
    EXPECT_NE(shown().level(), before);
    workspace.tools.release(at(256, 40));
    EXPECT_EQ(level(), before);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(Tools, EscapeDiscardsADrag) {
    open(room());
    workspace.tools.press(at(256, 256));
    workspace.tools.move(at(320, 320));
    workspace.tools.cancel();
    workspace.tools.release(at(320, 320));
    EXPECT_EQ(shown().level(), room().level());
}

TEST_F(Tools, ADraggedVertexSnapsToTheGridToVerticesAndWithCtrlToNothing) {
    open(room({drawBox(301, 301, 400, 400)}));
    const auto landing = [&](double x, double y) {
        workspace.tools.press(at(256, 256));
        workspace.tools.move(at(x, y));
        const Point point = workspace.tools.overlay().dots.at(0).at;
        workspace.tools.cancel();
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
    EXPECT_THAT(workspace.document.selection().sectors(), ElementsAre(shown().sectorAt(pointAt(128, 128))));
    EXPECT_EQ(workspace.document.selection().size(), 1U);
    drag(128, 128, 160, 128);
    EXPECT_EQ(shown().sectorAt(pointAt(180, 128)), workspace.document.selection().sectors().at(0));
}

TEST_F(Tools, CtrlClickAddsAndRemoves) {
    open(room());
    click(0, 128);
    held.control = true;
    click(256, 128);
    click(128, 128);
    click(0, 128);
    EXPECT_EQ(workspace.document.selection(), (Selection{WallId(2), SectorId(0)}));
}

TEST_F(Tools, DeletingABoxedAnnexLeavesItsNeighbourWhole) {
    open(room({drawBox(256, 64, 384, 192)}));
    drag(240, 32, 400, 224);
    deleteTargets(workspace);
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 256)));
    EXPECT_THAT(flawsOf(shown()), IsEmpty());
}

TEST_F(Tools, AClickIn3DSelectsOneSurfaceAndTheWheelRaisesIt) {
    open(room());
    drag(toward({128, 9, 64}, {128, 128, 128}), toward({128, 9, 64}, {128, 128, 128}));
    EXPECT_EQ(workspace.document.selection(), Selection{Item(SectorId(0), FlatKind::Ceiling)});
    for (int notch = 0; notch < 3; ++notch) raiseSelection(workspace, 8, FlatKind::Floor);
    EXPECT_EQ(sectorAt(shown(), 9, 9).ceiling.height, 152);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(Tools, TheFirstThingIsThePlayerStartAndALevelOpensThere) {
    open(room({"{'op':'set-sector','at':[9,9],'floor':16}"}));
    workspace.tools.take(toolNamed("place"));
    drag(64, 64, 64, 200);
    open(workspace.document.committed());
    EXPECT_EQ(workspace.view.camera().position, Vector3(64, 64, 57));
    EXPECT_EQ(workspace.view.camera().yaw, 90);
}

TEST_F(Tools, ACameraCarriedIntoAHigherRoomStaysAboveItsFloor) {
    open(room({drawBox(96, 96, 160, 160), "{'op':'set-sector','at':[128,128],'floor':64}"}));
    EXPECT_EQ(carriedTo(workspace.view.scene(), pointAt(128, 128), {.position = {9, 9, 41}}).position,
              Vector3(128, 128, 105));
}

}  // namespace
}  // namespace merlon
