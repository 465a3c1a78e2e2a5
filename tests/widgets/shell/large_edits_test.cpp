#include <gmock/gmock.h>

#include <QLineEdit>
#include <QTest>

#include "core/storage/games.h"
#include "tests/support/many_rooms.h"
#include "tests/widgets/editor_fixture.h"

namespace merlon {
namespace {

using LargeLevels = InTheEditor;

TEST_F(LargeLevels, ADragOfEverythingShowsInBothWindowsAndIsOneStep) {
    startWith(manyRooms());
    key("Ctrl+A");
    const Level before = shown().level();
    const QImage planBefore = picture(planView());
    const QImage spaceBefore = picture(viewport());
    for (const bool isCancelled : {true, false}) {
        press(plan(640, 672));
        moveTo(plan(704, 736));
        ASSERT_TRUE(workspace().tools.overlay().ghost);
        EXPECT_GT(difference(picture(planView()), planBefore), 0.01);
        EXPECT_GT(difference(picture(viewport()), spaceBefore), 0.01);
        ASSERT_TRUE(QTest::qWaitFor([&] { return shown().level() != before; }, 60000));
        if (isCancelled) key("Esc");
        release(plan(704, 736));
        EXPECT_EQ(shown().level().bounds().min, isCancelled ? pointAt(0, 0) : pointAt(64, 64));
        EXPECT_EQ(staleness(workspace().view.scene()), "");
    }
    key("Ctrl+Z");
    EXPECT_TRUE(shown().level() == before);
}

TEST_F(LargeLevels, TheInspectorCatchesUpWithALargeSelection) {
    startWith(Topology());
    ASSERT_TRUE(editor->files.open(qs(findFreedoom("MAP12")), {"MAP12"}));
    workspace().settings.setFilter(Item::Kind::Wall);
    key("Ctrl+A");
    ASSERT_GT(workspace().document.selection().size(), 10000U);
    const auto showsMixed = [&](const QString& field) {
        return named<QLineEdit>(field)->isVisible() && named<QLineEdit>(field)->placeholderText() == "mixed";
    };
    EXPECT_TRUE(QTest::qWaitFor([&] { return showsMixed("front-sector") && showsMixed("back-sector"); }, 60000));
    workspace().document.select({});
    EXPECT_FALSE(showsMixed("front-sector") || showsMixed("back-sector"));
}

TEST_F(LargeLevels, APannedPlanLooksAsIfItHadBeenPaintedAnew) {
    start(":/examples/tutorial.merlon");
    planView().zoomBy(2, planView().rect().center());
    Place place = on(&planView());
    press(place, Qt::MiddleButton);
    for (const QPoint step : {QPoint(37, 0), QPoint(0, -23), QPoint(-61, 44), QPoint(5, 7)}) {
        place.position += step;
        moveTo(place);
        planView().repaint();
    }
    release(place, Qt::MiddleButton);
    const QImage panned = planView().grab().toImage();
    planView().setShowsLabels(planView().showsLabels());
    EXPECT_LT(difference(panned, planView().grab().toImage()), 0.0005);
}

TEST_F(LargeLevels, ThePlanShowsTheWallsOfALevelThatIsStillBeingOpened) {
    startWith(Topology());
    const QImage empty = planView().grab().toImage();
    std::optional<QImage> meanwhile;
    const Connection watching = editor->session.glimpsed.connect([&](const std::optional<Level>& level) {
        if (level && shown().level().walls.empty()) meanwhile = planView().grab().toImage();
    });
    ASSERT_TRUE(editor->files.open(qs(findFreedoom("MAP12")), {"MAP12"}));
    EXPECT_GT(difference(meanwhile.value(), empty), 0.002);
    EXPECT_GT(difference(meanwhile.value(), planView().grab().toImage()), 0.002);
}

}  // namespace
}  // namespace merlon
