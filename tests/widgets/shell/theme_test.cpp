#include "widgets/framework/theme.h"

#include <QApplication>
#include <QMenuBar>
#include <QStatusBar>
#include <QTest>
#include <QToolBar>

#include "tests/widgets/editor_fixture.h"

namespace merlon {
namespace {

using ThemeInTheEditor = InTheEditor;

TEST_F(ThemeInTheEditor, ASwitchReachesAllThatTheStyleSheetColours) {
    startWith(room());
    QWidget& window = editor->windows.planWindow();
    const auto* tools = window.findChild<QToolBar*>();
    const auto lightnessOf = [&](const QWidget& part) {
        const QImage shown = window.grab(QRect(part.mapTo(&window, QPoint()), part.size())).toImage();
        return qGray(shown.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
    };
    for (const bool isLight : {true, false}) {
        editor->actions["light-theme"]->trigger();
        EXPECT_EQ(theme().dark, !isLight);
        const auto hasFollowed = [&](const QWidget* part) { return (lightnessOf(*part) > 128) == isLight; };
        EXPECT_TRUE(QTest::qWaitFor(
            [&] {
                return hasFollowed(tools) && hasFollowed(window.findChild<QMenuBar*>()) &&
                       hasFollowed(window.findChild<QStatusBar*>());
            },
            60000));
    }
}

}  // namespace
}  // namespace merlon
