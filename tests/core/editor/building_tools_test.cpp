#include <gmock/gmock.h>

#include "core/base/words.h"
#include "core/edit/build/fragment.h"
#include "core/edit/texture/texturing.h"
#include "core/editor/commands/building.h"
#include "core/editor/commands/painting.h"
#include "core/editor/gestures/gestures.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::Pair;

class BuildingTools : public InAWorkspace {
protected:
    void type(const std::string& text) {
        for (const char character : text) ASSERT_TRUE(workspace.tools.type(character));
    }

    const Vector3 eye{128, 16, 41};
};

TEST_F(BuildingTools, AStairIsPreviewedWithItsTypedRiseAndChosenSteps) {
    open(room());
    workspace.tools.take(toolNamed("stair"));
    workspace.tools.press(at(192, 64));
    workspace.tools.move(at(64, 128));
    workspace.tools.adjust(-4);
    type("12-");
    EXPECT_EQ(sectorAt(shown(), 70, 96).floor.height, -48);
    EXPECT_EQ(steps(), 0U);
    workspace.tools.release(at(64, 128));
    EXPECT_EQ(workspace.document.selection().sectors().size(), 4U);
}

TEST_F(BuildingTools, ACurvedStairFollowsThePointerPastAHalfTurn) {
    workspace.tools.take(toolNamed("curved-stair"));
    drag(64, 0, 128, 0);
    for (const auto& [x, y] : {std::pair(96, 64), {0, 96}, {-96, 32}}) workspace.tools.move(at(x, y));
    click(0, -96);
    EXPECT_EQ(sectorAt(shown(), -8, -96).floor.height, 64);
    EXPECT_FALSE(shown().sectorAt(pointAt(68, -68)));
}

TEST_F(BuildingTools, ACurvedStairThatEndsOnAWallMeetsItSquarely) {
    open(room({drawBox(320, 320, 576, 576)}));
    workspace.tools.take(toolNamed("curved-stair"));
    drag(64, 256, 160, 256);
    click(320, 512);
    EXPECT_EQ(level().sectors.size(), 10U);
    EXPECT_EQ(level().segment(sideAt(shown(), 321, 464).wall).length(), 96);
}

TEST_F(BuildingTools, ACommandDoesNotAimAtWhereThePointerOnceWas) {
    open(room());
    workspace.tools.move(at(128, 128));
    workspace.tools.leave();
    workspace.tools.begin(solidGesture(workspace));
    workspace.tools.confirm();
    EXPECT_EQ(steps(), 0U);
}

TEST_F(BuildingTools, BothSidesOfAHallBendTheSameWay) {
    open(room({drawBox(512, 0, 768, 256), drawBox(256, 96, 512, 160)}));
    click(384, 140);
    workspace.tools.begin(curveGesture(workspace));
    workspace.tools.move(at(384, 213));
    workspace.tools.confirm();
    EXPECT_TRUE(shown().sectorAt(pointAt(384, 205)));
    EXPECT_FALSE(shown().sectorAt(pointAt(384, 140)));
}

TEST_F(BuildingTools, AnInsetLeavesTheInnerSectorSelected) {
    open(room());
    click(24, 128);
    workspace.tools.begin(insetGesture(workspace));
    click(24, 128);
    EXPECT_THAT(workspace.document.selection().sectors(), ElementsAre(shown().sectorAt(pointAt(25, 25))));
    EXPECT_NE(shown().sectorAt(pointAt(23, 128)), shown().sectorAt(pointAt(25, 128)));
}

TEST_F(BuildingTools, ARoomIsTurnedByThePointerAndThenScaledByTyping) {
    open(edited({}, {drawBox(0, 0, 256, 128)}));
    click(200, 64);
    workspace.tools.begin(transformGesture(workspace, /*scaling=*/false));
    workspace.tools.move(at(130, 200));
    type("\t2");
    workspace.tools.confirm();
    EXPECT_EQ(level().bounds(), box(0, -192, 256, 320));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BuildingTools, ASolidIsPreviewedAsASectorFromEitherWindow) {
    open(room({drawBox(96, 128, 160, 192), "{'op':'delete-sector','at':[128,160]}"}));
    workspace.tools.begin(solidGesture(workspace));
    for (const double height : {40, 50}) {
        workspace.tools.move(toward(eye, {128, 128, height}));
        EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 256)));
    }
    workspace.tools.move(at(9, 9));
    EXPECT_TRUE(shown().level().sectors.empty());
}

TEST_F(BuildingTools, FloorsAndWallsAreDraggedIn3D) {
    open(room());
    drag(toward(eye, {128, 200, 0}), toward(eye, {128, 200, 0}));
    drag(toward(eye, {128, 200, 0}), toward(eye, {128, 200, 26}));
    EXPECT_EQ(sectorAt(shown(), 9, 9).floor.height, 24);
    drag(toward(eye, {256, 128, 100}), toward(eye, {320, 140, 100}));
    EXPECT_EQ(level().bounds(), box(0, 0, 320, 256));
    // At the height of the eye there is no plane to slide on, and the wall must still come when it is pulled.
    drag(toward(eye, {128, 256, 41}), toward(eye, {128, 256, 20}));
    EXPECT_EQ(level().bounds(), box(0, 0, 320, 192));
}

TEST_F(BuildingTools, AHandleTiltsTheSelectedFloor) {
    open(room());
    drag(toward(eye, {100, 128, 0}), toward(eye, {100, 128, 0}));
    ASSERT_EQ(workspace.tools.overlay().handles.size(), 4U);
    drag(toward(eye, {128, 250, 0}), toward(eye, {128, 250, 33}));
    EXPECT_NEAR(sectorAt(shown(), 9, 9).floor.plane().heightAt(0, 256), 32, 1e-9);
    EXPECT_NEAR(sectorAt(shown(), 9, 9).floor.plane().heightAt(0, 0), 0, 1e-9);
}

TEST_F(BuildingTools, ArrowsMoveAFloorsTextureAsTheCameraSeesIt) {
    open(room({"{'op':'place','thing':1,'at':[128,16],'angle':180}"}));
    workspace.tools.move(toward(eye, {100, 128, 0}));
    workspace.tools.perform(proposeNudge(workspace, 0, 8));
    EXPECT_EQ(placementOf(sectorAt(shown(), 9, 9), FlatKind::Floor), (TexturePlacement{8, 0}));
}

TEST_F(BuildingTools, WhatIsLockedIsNeitherPickedNorDrawnOver) {
    open(room({"{'op':'set-layer','layer':'','locked':true}"}));
    click(9, 128);
    click(0, 0);
    EXPECT_TRUE(workspace.document.selection().empty());
    workspace.tools.take(toolNamed("rectangle"));
    drag(64, 64, 128, 128);
    EXPECT_EQ(steps(), 0U);
}

TEST(Words, ValuesGoWhereTheTranslationPutsThem) {
    setTranslator([](const char*) { return std::string("%2 %1 100%"); });
    const std::string text = tr("%1 of %2", 1.5, "%1");
    setTranslator(nullptr);
    EXPECT_EQ(text, "%1 1.5 100%");
}

}  // namespace

}  // namespace merlon
