#include "tests/support/games.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTest>

#include "core/storage/acs.h"
#include "core/storage/files.h"
#include "core/storage/map_files.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/preferences.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class InAGame : public InTheEditor {
protected:
    void startIn(const std::string& game, const std::string& file = "map.wad") {
        must(saveLevel(scratch.path(file),
                       levelFor({.game = game}, {drawBox(0, 0, 256, 256), "{'op':'place','thing':1,'at':[64,64]}",
                                                 "{'op':'place','thing':2001,'at':[192,192]}"})
                           .level()));
        start(scratch.path(file));
    }

    /// In the next dialog, clicks the game of that title and presses Enter.
    void willChoose(const QString& title) {
        willFill([this, title](QDialog& dialog) {
            auto* games = dialog.findChild<QListWidget*>("games");
            const QRect item = games->visualItemRect(games->findItems(title, Qt::MatchExactly).at(0));
            QTest::mouseClick(games->viewport(), Qt::LeftButton, {}, item.center());
            QTest::keyClick(games, Qt::Key_Return);
            inputs += 2;
        });
    }

    void willSaveAs(const std::string& name) {
        willFill([path = qs(scratch.path(name))](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dialog.accept();
        });
    }

    /// Clicks the inspector's button, and takes the first entry that has these words.
    void pick(const QString& button, const QString& words) {
        settle();
        named<QPushButton>(button)->click();
        QWidget* search = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(search, words);
        QTest::keyClick(search, Qt::Key_Return);
    }

    [[nodiscard]] bool offers(const QString& field) const {
        const auto* widget = editor->windows.planWindow().findChild<QWidget*>(field);
        return widget && widget->isVisible();
    }
    [[nodiscard]] const Wall& westWall() const { return shown().level().walls[sideAt(shown(), 1, 128).wall]; }
};

TEST_F(InAGame, ABoomMapIsStartedInThreeInputsAndItsNextMapInOne) {
    startWith(room());
    willChoose("Doom: Boom");
    key("Ctrl+N");
    EXPECT_EQ(inputs, 3);
    key("R");
    drag(plan(0, 0), plan(128, 64));
    EXPECT_EQ(shown().level().sides[SideId(0)].middle, Name("STARTAN2"));
    willSaveAs("mine");
    willAnswer(QMessageBox::Ok);
    key("Ctrl+S");
    const std::string first = editor->session.mapName().toStdString();
    EXPECT_EQ(must(openLevel(scratch.path("mine.wad"))).origin->game, "boom");

    key("Ctrl+Shift+N");
    EXPECT_TRUE(shown().level().sectors.empty());
    key("R");
    drag(plan(0, 0), plan(64, 64));
    willAnswer(QMessageBox::Ok);
    key("Ctrl+S");
    EXPECT_THAT(must(inspectWad(scratch.path("mine.wad"))).maps, ElementsAre(first, nextSlot(first)));
    QSettings().remove("files/game");
}

TEST_F(InAGame, OnlyWhatItCanHoldIsOffered) {
    startIn("boom");
    EXPECT_FALSE(offers("environment-dither"));
    EXPECT_FALSE(editor->actions["new-terrain"]->isVisible());
    click(plan(192, 192));
    settle();
    EXPECT_TRUE(offers("thing-flag-32"));
    EXPECT_TRUE(offers("thing-flag-128"));
    EXPECT_FALSE(offers("pitch"));

    key("Esc");
    willChoose("Merlon: a game for the web");
    key("Alt+Return");
    settle();
    EXPECT_TRUE(offers("environment-dither"));
    EXPECT_TRUE(editor->actions["new-terrain"]->isVisible());
    click(plan(192, 192));
    settle();
    EXPECT_FALSE(offers("thing-flag-128"));
    key("Ctrl+Z");
    settle();
    EXPECT_EQ(editor->session.definitions().game.name, "boom");
}

TEST_F(InAGame, AMapThatWasGuessedToBeBoomsIsTranslatedForVanillaAfterAQuestion) {
    Level level =
        levelFor({.game = "boom"}, {drawBox(0, 0, 256, 256), "{'op':'set-wall','at':[1,128],'special':242}"}).level();
    level.origin = Origin();
    startWith(Topology(level));
    ASSERT_EQ(editor->session.definitions().game.name, "boom");
    willChoose("Doom and Doom II");
    willAnswer(QMessageBox::Yes);
    key("Alt+Return");
    EXPECT_THAT(asked, HasSubstr("no equal"));
    EXPECT_EQ(westWall().action.special, 0);
}

TEST_F(InAGame, AnActionIsFoundByItsEngineNameAndItsArgumentsComeFromLists) {
    startIn("gzdoom");
    click(plan(0, 128));
    pick("action-picker", "Door_LockedRaise");
    EXPECT_EQ(westWall().action.special, 13);
    EXPECT_GT(westWall().action.args[1], 0);
    pick("wall-arg-4-picker", "yellow skull");
    EXPECT_EQ(westWall().action.args[3], 6);
}

TEST_F(InAGame, AGeneralisedActionIsMadeFromItsOptions) {
    startIn("boom");
    click(plan(0, 128));
    pick("action-picker", "generalised lift");
    pick("generalised-1", "SR");
    EXPECT_EQ(westWall().action.special, 0x3400 + 3);
}

TEST_F(InAGame, AnEngineThatFailsHasItsOutputShown) {
    startIn("boom");
    QSettings().setValue(kEngineKey,
                         "sh \"" + qs(scratch.write("engine.sh", "echo '<b>no such lump' >&2; exit 3\n")) + '"');
    key("F9");
    QSettings().remove(kEngineKey);
    ASSERT_TRUE(QTest::qWaitFor([&] { return offers("engine-failure"); }, 20000));
    EXPECT_THAT(named<QMessageBox>("engine-failure")->text().toStdString(), HasSubstr("<b>no such lump"));
}

TEST_F(InAGame, AcsIsEditedInTheScriptDockAndUndone) {
    startIn("gzdoom");
    key("F10");
    settle();
    named<QPlainTextEdit>("acs-text")->setPlainText("script 1 {}");
    ASSERT_TRUE(QTest::qWaitFor([&] { return acsSourceOf(shown().level()) == "script 1 {}"; }));
    workspace().tools.undo();
    settle();
    EXPECT_EQ(named<QPlainTextEdit>("acs-text")->toPlainText(), "");
}

TEST_F(InAGame, AModsTexturesMoveAndItsChangesOnDiskAreFollowed) {
    start(copyFoundry(scratch));
    workspace().view.setCamera({{384, 300, 64}, 90, -40});
    settle();
    const QImage before = picture(viewport());
    EXPECT_TRUE(QTest::qWaitFor([&] { return difference(before, picture(viewport())) > 0.01; }, 20000));
    scratch.write("foundry/actors/flask.dec", "actor Beaker 20001 {}");
    EXPECT_TRUE(QTest::qWaitFor([&] { return editor->session.definitions().thing(20001).name == "Beaker"; }, 20000));
}

TEST_F(InAGame, AProjectIsMadeGainsALevelAndATextureKeepsItsOrderAndIsOpenAtTheNextStart) {
    startIn("merlon", "one.merlon");
    willSaveAs("jam");
    editor->actions["new-project"]->trigger();
    const std::string path = scratch.path("jam.merlonproject");
    EXPECT_TRUE(offers("project-levels"));

    willChoose("Merlon: a game for the web");
    key("Ctrl+N");
    willSaveAs("two");
    key("Ctrl+S");
    named<QListWidget>("project-levels")->setCurrentRow(1);
    named<QPushButton>("project-up")->click();
    EXPECT_EQ(must(openProject(path)).levels,
              (std::vector<Project::Entry>{{scratch.path("two.merlon")}, {scratch.path("one.merlon")}}));

    QImage tile(32, 32, QImage::Format_RGB32);
    tile.fill(Qt::red);
    const Scratch elsewhere;
    tile.save(qs(elsewhere.path("my tile.png")));
    willFill([](QDialog& dialog) {
        dynamic_cast<QInputDialog&>(dialog).setDoubleValue(128);
        dialog.accept();
    });
    editor->files.takeDropped({qs(elsewhere.path("my tile.png"))});
    settle();
    EXPECT_EQ(workspace().view.assets().textures.get(Name("MYTILE"), TextureUse::Wall).width(), 128);

    willFill([](QDialog& dialog) {
        EXPECT_EQ(dialog.findChild<QListWidget*>("publish-levels")->count(), 2);
        dialog.findChild<QLineEdit*>("publish-title")->setText("Jam & Toast");
        dialog.reject();
    });
    key("Ctrl+Shift+E");
    editor = std::make_unique<Editor>();
    editor->files.openLast();
    EXPECT_EQ(editor->session.title(), "two.merlon");
    EXPECT_EQ(editor->session.project().value_or(Project()).title, "Jam & Toast");
}

}  // namespace
}  // namespace merlon
