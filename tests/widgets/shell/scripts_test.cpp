#include <QApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

#include "core/assets/palette.h"
#include "core/formats/image/image_codec.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/dialogs/import_dialog.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

class Scripts : public InTheEditor {
protected:
    bool shows(const QString& label, const QString& text) {
        const auto* widget =
            viewport().findChild<QLabel*>(label) ? viewport().findChild<QLabel*>(label) : named<QLabel>(label);
        return QTest::qWaitFor([&] { return widget->isVisible() && widget->text().contains(text); }, 30000);
    }
    [[nodiscard]] float top() const { return workspace().view.scene().props().find(ObjectId(1))->bounds.high[2]; }

    /// Presses the next dialog's button once it can be.
    void willImport() {
        auto* watch = new QTimer(&editor->windows);
        watch->callOnTimeout([watch] {
            auto* button = QApplication::activeModalWidget()
                               ? QApplication::activeModalWidget()->findChild<QPushButton*>("import")
                               : nullptr;
            if (!button || !button->isEnabled()) return;
            watch->stop();
            button->click();
        });
        watch->start(10);
    }
};

TEST_F(Scripts, AShapeFollowsItsParameterAndTheTypingAndKeepsTheLastGoodOne) {
    startWith(
        room({"{'op':'place','thing':1,'at':[128,32],'angle':90}",
              "{'op':'place','at':[128,160],'object':'group','components':{'model':{'file':':/kit/table.bas'}}}"}));
    click(plan(128, 160));
    fillIn("model-param_height", "44");
    EXPECT_EQ(top(), 44);
    key("F10");
    EXPECT_TRUE(shows("script-status", "80 × 48 × 44"));
    const QImage before = picture(viewport());
    click(on(named<QPlainTextEdit>("script-text")));
    key("Ctrl+A");
    type("RETURN csgsphere([0,0,40], 30)");
    EXPECT_TRUE(shows("script-status", "60 × 60 × 60"));
    EXPECT_GT(difference(before, picture(viewport())), 0.03);
    type(" + nosuch");
    EXPECT_TRUE(shows("script-status", "line 1, column 34: nosuch has no value"));
    EXPECT_NEAR(top(), 70, 0.01);
    key("Ctrl+S");
    EXPECT_TRUE(must(openLevel(scratch.path("level.merlon")))
                    .objects[ObjectId(1)]
                    .component("model")
                    ->text("source")
                    .ends_with("nosuch"));
    key("Esc");
    while (workspace().document.history().position() > 1) key("Ctrl+Z");
    EXPECT_EQ(top(), 44);
    EXPECT_TRUE(shows("script-status", "80 × 48 × 44"));
}

TEST_F(Scripts, TheAdventurePlaysToItsEndIn16Colours) {
    start(":/examples/adventure.merlon");
    key("F5");
    moveTo(space({400, 160, 41}));
    const QImage view = picture(viewport());
    std::set<Colour> colours;
    for (int x = 0; x < view.width(); ++x)
        colours.insert({view.pixel(x, view.height() / 3), view.pixel(x, view.height() / 2)});
    EXPECT_THAT(colours,
                testing::AllOf(testing::IsSubsetOf(paletteFrom("rgbi").value()), testing::SizeIs(testing::Gt(4))));
    type("/talk to keeper");
    key("Return");
    ASSERT_TRUE(shows("dialogue", "1. May I have the key?"));
    type("1");
    ASSERT_TRUE(shows("dialogue", "2. Twelve."));
    type("2");
    ASSERT_TRUE(shows("dialogue", "Here is the brass key."));
    std::string said;
    QObject listener;
    observe(&listener, workspace().said, [&](const std::string& message) { said += message; });
    QTest::keyPress(editor->windows.planWindow().windowHandle(), Qt::Key_W);
    ASSERT_TRUE(QTest::qWaitFor([&] { return workspace().view.camera().position.x() > 431; }, 60000));
    type("e");
    EXPECT_TRUE(QTest::qWaitFor([&] { return !workspace().play.walking(); }, 60000));
    EXPECT_EQ(said, "Out into the sun. You have reached the exit.");
}

TEST_F(Scripts, AnAtlasIsCutAndAHeightmapBecomesBlocks) {
    startWith({});
    Image sheet(32, 16, rgb(0, 0, 0));
    sheet.stamp(Image(16, 16, rgb(255, 255, 255)), 16, 0);
    const QString path = qs(scratch.write("tile.png", encodePng(sheet)));
    willImport();
    EXPECT_TRUE(cutAtlas(editor->windows.planWindow(), editor->session, path));
    settle();
    EXPECT_EQ(workspace().view.assets().textures.get(Name("TILE1"), TextureUse::Wall).image(),
              Image(32, 32, rgb(255, 255, 255)));
    willImport();
    EXPECT_TRUE(importBlocks(editor->windows.planWindow(), editor->session, path));
    EXPECT_EQ(sectorAt(shown(), 1000, 100).floor.height, 256);
    EXPECT_EQ(workspace().document.history().position(), 2U);
}

TEST_F(Scripts, ThePictureFollowsAChangeOfResolutionAndBack) {
    startWith(room({"{'op':'place','thing':1,'at':[128,32],'angle':90}"}));
    const QImage sharp = picture(viewport());
    workspace().tools.apply(
        "", [](const Topology& level) { return edited(level, {"{'op':'set-environment','to':{'rows':30}}"}); });
    EXPECT_THAT(difference(sharp, picture(viewport())), testing::AllOf(testing::Gt(0.05), testing::Lt(0.6)));
    key("Ctrl+Z");
    EXPECT_LT(difference(sharp, picture(viewport())), 0.001);
}

}  // namespace

}  // namespace merlon
