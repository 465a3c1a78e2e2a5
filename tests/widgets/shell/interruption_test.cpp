#include <QTest>

#include "tests/widgets/editor_fixture.h"

namespace merlon {
namespace {

TEST_F(InTheEditor, ClosingThe3dWindowTakesBackTheDragInIt) {
    startWith(room());
    editor->windows.setDocked(false);
    workspace().view.setCamera({{128, 8, 100}, 90, -35});
    settle();
    const Place grip = space({128, 160, 0});
    const Place higher{grip.window, grip.position - QPoint(0, 60)};
    workspace().document.select({Item(shown().sectorAt(pointAt(128, 128)), FlatKind::Floor)});
    press(grip);
    moveTo(higher);
    ASSERT_NE(sectorAt(shown(), 128, 128).floor.height, 0);
    editor->windows.viewportWindow().close();
    settle();
    EXPECT_FALSE(workspace().tools.busy());
    release(plan(200, 200));
    EXPECT_EQ(sectorAt(shown(), 128, 128).floor.height, 0);
    EXPECT_FALSE(workspace().document.modified());
}

TEST_F(InTheEditor, LosingTheFocusTakesBackTheDragInThePlan) {
    startWith(room());
    press(plan(256, 128));
    moveTo(plan(192, 128));
    ASSERT_FALSE(shown().sectorAt(pointAt(240, 128)));
    QWidget other;
    other.show();
    other.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&other, 30000));
    EXPECT_FALSE(workspace().tools.busy());
    release(plan(192, 128));
    EXPECT_FALSE(workspace().document.modified());
}

}  // namespace
}  // namespace merlon
