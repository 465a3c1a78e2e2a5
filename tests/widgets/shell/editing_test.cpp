#include <QLineEdit>
#include <QTest>

#include "core/storage/files.h"
#include "tests/widgets/editor_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using Editing = InTheEditor;

/// The player stands in the south, looking north; east of x = 160 is another sector, 16 higher.
Topology twoSectors() {
    return room({"{'op':'draw','points':[[160,0],[160,256]]}", "{'op':'set-sector','at':[200,9],'floor':16}",
                 "{'op':'place','thing':1,'at':[96,32],'angle':90}"});
}

TEST_F(Editing, ARoomShowsIn3DBeforeReleaseAndIsUndoneRedoneSavedAndReopened) {
    const std::string path = scratch.path("new.merlon");
    start(path);
    moveTo(plan(-128, -96));
    const QImage empty = picture(viewport());

    key("R");
    press(plan(-128, -96));
    moveTo(plan(128, 96));
    EXPECT_GT(difference(empty, picture(viewport())), 0.03) << "with the button still down";
    EXPECT_TRUE(workspace().document.committed().level().walls.empty());
    release(plan(128, 96));
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 192)));
    const Level drawn = shown().level();

    key("Ctrl+Z");
    EXPECT_TRUE(shown().level().walls.empty());
    EXPECT_EQ(difference(empty, picture(viewport())), 0);
    key("Ctrl+Shift+Z");
    EXPECT_EQ(shown().level(), drawn);
    EXPECT_THAT(editor->windows.planWindow().windowTitle().toStdString(),
                testing::EndsWith("new.merlon* - Merlon Plan"));

    key("Ctrl+S");
    EXPECT_FALSE(editor->session.document().modified());
    start(path);
    EXPECT_EQ(shown().level(), drawn);
    EXPECT_GT(difference(empty, picture(viewport())), 0.1);
}

TEST_F(Editing, AWallDraggedInThePlanMovesIn3DWhileTheButtonIsDown) {
    startWith(twoSectors());
    press(plan(64, 256));
    moveTo(plan(64, 246));
    const QImage grabbed = picture(viewport());
    moveTo(plan(64, 160));
    EXPECT_GT(difference(grabbed, picture(viewport())), 0.1);
    key("Esc");
    release(plan(64, 160));
    EXPECT_EQ(shown().level(), twoSectors().level());
}

TEST_F(Editing, AFloorClickedIn3DIsSelectedInThePlanAndTheWheelRaisesIt) {
    startWith(twoSectors());
    const QImage unselected = picture(planView());
    const Place floor = space({96, 160, 0});
    click(floor);
    EXPECT_GT(difference(unselected, picture(planView())), 0.1);
    turnWheel(floor, 2);
    turnWheel(floor, -1, Qt::ShiftModifier | Qt::ControlModifier);
    turnWheel(floor, -1, Qt::ControlModifier);
    EXPECT_EQ(std::pair(sectorAt(shown(), 9, 9).floor.height, sectorAt(shown(), 9, 9).light), std::pair(15.0, 176));
    EXPECT_EQ(named<QLineEdit>("floor")->text(), "15");
}

TEST_F(Editing, TheInspectorShowsMixedValuesAndChangesTheWholeSelection) {
    startWith(twoSectors());
    click(plan(64, 200));
    click(plan(200, 200), Qt::ControlModifier);
    EXPECT_EQ(named<QLineEdit>("floor")->placeholderText(), "mixed");
    fillIn("floor", "+8");
    fillIn("light", "128");
    fillIn("floor-texture", "grassgrn");
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(8, 160 * 256), Pair(24, 96 * 256)));
    for (const auto& [id, sector] : shown().level().sectors)
        EXPECT_EQ(std::pair(sector.light, sector.floor.texture), std::pair(128, Name("GRASSGRN")));
    EXPECT_EQ(workspace().tools.tool().id, "select") << "the r that was typed is no command";
    EXPECT_EQ(workspace().document.history().position(), 3U);
}

TEST_F(Editing, SavingTakesTheValueThatIsBeingTyped) {
    startWith(twoSectors());
    click(plan(64, 200));
    settle();
    click(on(named<QLineEdit>("floor")));
    type("24");
    key("Ctrl+S");
    EXPECT_EQ(sectorAt(Topology(must(openLevel(scratch.path("level.merlon")))), 9, 9).floor.height, 24);
}

TEST_F(Editing, UndoInAFieldTakesBackTypingFirstAndThenEdits) {
    startWith(twoSectors());
    click(plan(64, 200));
    fillIn("floor", "8");
    click(on(named<QLineEdit>("light")));
    type("9");
    key("Ctrl+Z");
    EXPECT_EQ(sectorAt(shown(), 9, 9).floor.height, 8);
    key("Esc");
    click(on(named<QLineEdit>("light")));
    key("Ctrl+Z");
    EXPECT_EQ(shown().level(), twoSectors().level());
}

TEST_F(Editing, NamingOneOfFreedoomsTexturesBringsItIn) {
    startWith(twoSectors());
    click(plan(64, 200));
    fillIn("light", "96");
    EXPECT_FALSE(workspace().view.assets().hasGame);
    fillIn("floor-texture", "nukage1");
    settle();
    EXPECT_TRUE(workspace().view.assets().textures.contains(Name("NUKAGE1")));
}

TEST_F(Editing, AKeyBelongsToTheViewUnderThePointer) {
    startWith(twoSectors());
    moveTo(plan(64, 200));
    key("T");
    EXPECT_EQ(workspace().settings.filter(), Item::Kind::Object);
    EXPECT_EQ(workspace().view.camera().pitch, 0);
    moveTo(space({96, 256, 64}));
    key("T");
    EXPECT_EQ(workspace().view.camera().pitch, -90);
}

TEST_F(Editing, TheCameraIsDraggedInThePlanAndFlownIn3D) {
    startWith(twoSectors());
    drag(plan(96, 32), plan(200, 64));
    EXPECT_LT((workspace().view.camera().position - Vector3(200, 64, 57)).norm(), 1);
    const Place ahead = space({200, 256, 57});
    press(ahead, Qt::RightButton);
    QTest::keyPress(viewport().surface(), Qt::Key_W);
    EXPECT_TRUE(QTest::qWaitFor([&] { return workspace().view.camera().position.y() > 80; }, 30000));
    QTest::keyRelease(viewport().surface(), Qt::Key_W);
    release({ahead.window, ahead.position + QPoint(40, 0)}, Qt::RightButton);
    EXPECT_EQ(workspace().view.camera().yaw, 80);
    EXPECT_FALSE(editor->session.document().modified());
}

TEST_F(Editing, TurningTheCameraLeavesNothingOfItsOldBeamInThePlan) {
    startWith(twoSectors());
    const QImage before = picture(planView());
    Camera camera = workspace().view.camera();
    camera.turn(135, 0);
    workspace().view.setCamera(camera);
    const QImage turned = picture(planView());
    EXPECT_NE(turned, before);
    planView().update();
    EXPECT_EQ(turned, picture(planView()));
}

TEST_F(Editing, NoFrameIsDrawnWhileNothingChanges) {
    startWith(twoSectors());
    settle();
    const int frames = viewport().frames();
    QTest::qWait(400);
    EXPECT_EQ(viewport().frames(), frames);
}

TEST_F(Editing, AFailedSaveSaysSoAndLeavesTheLevelModified) {
    start(scratch.path("no such folder/a.merlon"));
    key("R");
    drag(plan(0, 0), plan(64, 64));
    willAnswer(QMessageBox::Ok);
    key("Ctrl+S");
    EXPECT_THAT(asked, HasSubstr("a.merlon: cannot be written"));
    EXPECT_TRUE(editor->session.document().modified());
}

TEST_F(Editing, ClosingWithUnsavedWorkAsks) {
    startWith(twoSectors());
    click(plan(200, 200));
    key("Del");
    willAnswer(QMessageBox::Cancel);
    EXPECT_FALSE(editor->windows.planWindow().close());
    EXPECT_THAT(asked, HasSubstr("Save the changes to level.merlon?"));
    willAnswer(QMessageBox::Save);
    EXPECT_TRUE(editor->windows.planWindow().close());
    EXPECT_EQ(must(openLevel(scratch.path("level.merlon"))).sectors.size(), 1U);
}

TEST_F(Editing, TheViewsDockAndSwapAndTheLayoutIsRemembered) {
    startWith(twoSectors());
    const auto planIsLeft = [&] { return planView().mapToGlobal(QPoint()).x() < viewport().mapToGlobal(QPoint()).x(); };
    EXPECT_TRUE(planIsLeft());
    click(plan(64, 200));
    key("Q");
    EXPECT_TRUE(QTest::qWaitFor([&] { return !planIsLeft(); }, 10000));
    for (const bool isOneWindow : {false, true}) {
        key("Ctrl+Shift+W");
        settle();
        EXPECT_EQ(viewport().window() == planView().window(), isOneWindow);
        EXPECT_GT(viewport().width(), viewport().height());
        EXPECT_GE(viewport().window()->frameGeometry().top(), 0) << "its title bar is on the screen";
    }
    key("Q");
    settle();
    EXPECT_TRUE(planView().visibleArea().contains(pointAt(128, 128)));
    ASSERT_TRUE(editor->windows.planWindow().close());

    start(scratch.path("level.merlon"));
    EXPECT_TRUE(editor->windows.docked());
    EXPECT_FALSE(planIsLeft());
    const QImage before = picture(viewport());
    click(space({96, 256, 64}));
    EXPECT_GT(difference(before, picture(viewport())), 0.02) << "the docked view draws and picks";
}

}  // namespace
}  // namespace merlon
