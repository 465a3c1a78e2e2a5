#include <gmock/gmock.h>

#include <QSettings>
#include <QTcpSocket>
#include <QTest>

#include "core/storage/files.h"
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
