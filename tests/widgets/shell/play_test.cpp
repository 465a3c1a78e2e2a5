#include <gmock/gmock.h>

#include <QLabel>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSettings>
#include <QTcpSocket>
#include <QTest>
#include <filesystem>

#include "core/storage/files.h"
#include "core/storage/publishing.h"
#include "tests/support/playing.h"
#include "tests/support/source_path.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/preferences.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/shell/live_game.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

class Play : public InTheEditor {
protected:
    static Topology hall() { return room({"{'op':'place','thing':1,'at':[128,32],'angle':90}"}); }
};

TEST_F(Play, F5WalksToTheWallWhichCanBeDraggedMeanwhileAndTheOverlayShowsInBothWindows) {
    startWith(hall());
    const std::array before{picture(planView()), picture(viewport())};
    key("Ctrl+F5");
    EXPECT_GT(difference(before[0], picture(planView())), 0.1);
    EXPECT_GT(difference(before[1], picture(viewport())), 0.1);
    key("F5");
    const auto walksTo = [&](double y) {
        moveTo(space({128, 1000, 41}));
        QTest::keyPress(editor->windows.planWindow().windowHandle(), Qt::Key_W);
        const bool there =
            QTest::qWaitFor([&] { return std::abs(workspace().view.camera().position.y() - y) < 0.1; }, 20000);
        QTest::keyRelease(editor->windows.planWindow().windowHandle(), Qt::Key_W);
        return there;
    };
    EXPECT_TRUE(walksTo(240));
    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(viewport().surface(), &leave);
    drag(plan(64, 256), plan(64, 288));
    EXPECT_TRUE(walksTo(272));
    key("Esc");
    EXPECT_FALSE(workspace().play.walking());
}

TEST_F(Play, F5GoesOnIntoTheNextLevelWithWhatThePlayerCarries) {
    std::filesystem::copy(sourcePath("tests/fixtures/relay"), scratch.path("relay"));
    start(scratch.path("relay/gatehouse.merlon"));
    workspace().view.setCamera({.position = {64, 64, 41}, .yaw = 0, .pitch = 0});
    key("F5");
    settle();
    moveTo(space({1000, 64, 41}));
    QTest::keyPress(editor->windows.planWindow().windowHandle(), Qt::Key_W);
    EXPECT_TRUE(QTest::qWaitFor([&] { return editor->session.title() == "vault.merlon" && workspace().play.walking(); },
                                30000));
    QTest::keyRelease(editor->windows.planWindow().windowHandle(), Qt::Key_W);
    ASSERT_TRUE(workspace().play.walking());
    EXPECT_THAT(sim::inventoryOf(workspace().play.walk()->game()), testing::IsSupersetOf({"brass key"}));
}

TEST_F(Play, PublishingAgainIsOneKeyButNeverWritesWhereOnlyTheProjectSays) {
    std::filesystem::copy(sourcePath("tests/fixtures/relay"), scratch.path("relay"));
    start(scratch.path("relay/gatehouse.merlon"));
    const std::string page = scratch.path("relay/relay.html");
    willFill([](QDialog& dialog) {
        dialog.findChild<QPlainTextEdit*>("publish-credits")->setPlainText("By us.");
        dialog.reject();
    });
    key("Shift+F9");
    EXPECT_FALSE(std::filesystem::exists(page));
    EXPECT_EQ(editor->session.project().value_or(Project()).front.credits, "By us.");
    QSettings().setValue("files/published", QStringList{qs(page)});
    key("Shift+F9");
    EXPECT_THAT(must(readFile(page)), testing::HasSubstr("<title>Relay</title>"));
}

TEST_F(Play, TheLiveServerGivesTheGameAndItsEditsAndNothingElse) {
    startWith(hall());
    LiveGame live(editor->session);
    QUrl page;
    live.serve([&](const QUrl& url) { page = url; });
    ASSERT_TRUE(QTest::qWaitFor([&] { return !page.isEmpty(); }, 30000));
    EXPECT_EQ(page.host(), "127.0.0.1");
    const auto get = [&](const QString& path) {
        QTcpSocket socket;
        socket.connectToHost(page.host(), page.port());
        socket.write("GET " + path.toUtf8() + " HTTP/1.1\r\n\r\n");
        EXPECT_TRUE(QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; }, 10000));
        return socket.readAll();
    };
    EXPECT_TRUE(get(page.path()).contains("data-live=\"true\""));
    for (const QString& other : {QString("/"), QString("/game"), page.path() + "../level.merlon"})
        EXPECT_TRUE(get(other).startsWith("HTTP/1.1 404"));
    const QByteArray before = get(page.path() + "game");
    const QByteArray revision = get(page.path() + "revision");
    EXPECT_TRUE(before.contains("MERLONPK"));
    drag(plan(64, 256), plan(64, 288));
    EXPECT_TRUE(QTest::qWaitFor([&] { return get(page.path() + "revision") != revision; }, 30000));
    EXPECT_NE(get(page.path() + "game"), before);
}

TEST_F(Play, TheCapturedMouseTurnsAndFiresAndAPausedGameGoesOnATicAtATime) {
    startWith(hallFor("doom", {thingAt(2035, 400)}));
    workspace().view.setCamera({{64, 64, 41}, 0, 0, workspace().view.camera().aspect});
    const QPoint middle(viewport().surface()->width() / 2, viewport().surface()->height() / 2);
    QTest::mouseMove(viewport().surface(), middle);
    key("F5");
    const auto gauges = [&] { return named<QLabel>("dialogue")->text(); };
    ASSERT_TRUE(QTest::qWaitFor([&] { return gauges().contains("Bullets 50"); }));
    QTest::mouseClick(viewport().surface(), Qt::LeftButton, {}, middle);
    EXPECT_TRUE(QTest::qWaitFor([&] { return gauges().contains("Bullets 49"); }));
    for (const int right : {0, 10, 20}) QTest::mouseMove(viewport().surface(), middle + QPoint(right, 0));
    EXPECT_LT(std::remainder(workspace().view.camera().yaw, 360), -1);

    key("P");
    const int tic = workspace().play.walk()->game().state().tic;
    QTest::qWait(100);
    key(".");
    EXPECT_EQ(workspace().play.walk()->game().state().tic, tic + 1);
    key("Esc");
}

TEST_F(Play, WithADoomLevelTheBrowserShowsTheSameDoorHalfOpenAndMonsterInMidStride) {
    constexpr int kTics = 36;
    const Topology level = levelFor(
        {.game = "doom"}, {drawBox(0, 0, 768, 256), drawBox(160, 0, 176, 256), "{'op':'make-door','at':[168,128]}",
                           "{'op':'place','thing':1,'at':[100,128],'angle':0}", thingAt(3002, 330, 150)});
    startWith(level);
    workspace().view.setCamera({{100, 128, 41}, 0, 0, workspace().view.camera().aspect});
    workspace().play.setWalking(/*on=*/true);
    workspace().play.setPaused(true);
    const QImage shut = picture(viewport());
    for (int tic = 0; tic < kTics; ++tic) workspace().play.stepATic({.use = tic == 0});
    ASSERT_EQ(workspace().play.walk()->game().state().entities[1].pose, sim::Entity::kWalks);
    const QImage editor = picture(viewport());
    EXPECT_GT(difference(shut, editor), 0.2);

    Warnings unheeded;
    must(publish(scratch.path("game.html"), {{"a", level.level(), scratch.path("a.merlon")}}, {}, unheeded));
    const QSize size = viewport().surface()->size();
    ASSERT_EQ(QProcess::execute("node", {qs(sourcePath("tests/player/picture.mjs")), qs(scratch.path("game.html")),
                                         QString::number(size.width()), QString::number(size.height()),
                                         QString::number(kTics), qs(scratch.path("page.png"))}),
              0);
    const double apart =
        difference(editor.copy({{}, size}), QImage(qs(scratch.path("page.png"))).convertToFormat(editor.format()));
    RecordProperty("apart", std::to_string(apart));
    EXPECT_LT(apart, 0.01);
}

TEST_F(Play, WithADoomLevelCtrlF9GivesTheEngineAWadThatStartsAtTheCamera) {
    startWith(edited(hall(), {"{'op':'paint','at':[1,100],'texture':'STARTAN2'}"}));
    const std::string script =
        scratch.write("my engine.sh", "printf '%s\\n' \"$@\" >\"$0.tmp\"; mv \"$0.tmp\" \"$0.arguments\"\n");
    QSettings().setValue(kEngineKey, "sh \"" + qs(script) + '"');
    workspace().view.setCamera({{40, 200, 41}, 0, 0});
    key("Ctrl+F9");
    QSettings().remove(kEngineKey);
    ASSERT_TRUE(QTest::qWaitFor([&] { return fileExists(script + ".arguments"); }, 20000));
    const QStringList arguments = qs(must(readFile(script + ".arguments"))).trimmed().split('\n');
    ASSERT_EQ(arguments.size(), 8);
    EXPECT_EQ(arguments.mid(4), QStringList({"-skill", "3", "-warp", "1"}));
    const Level sent = must(openLevel(arguments[3].toStdString()));
    EXPECT_EQ(sent.objects[sent.playerStart()].at, pointAt(40, 200));
}

}  // namespace

}  // namespace merlon
