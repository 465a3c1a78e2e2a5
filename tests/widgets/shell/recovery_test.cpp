#include <gmock/gmock.h>

#include <QDir>
#include <QProcess>
#include <QTest>

#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/preferences.h"

namespace merlon {
namespace {

using Safekeeping = InTheEditor;

bool hasRecoveryCopy() { return !QDir(dataFolder("recovery")).entryList({"*.merlon"}).isEmpty(); }

/// The other half of the next test, which runs it in a process of its own. It never pauses between edits.
TEST_F(Safekeeping, DISABLED_EditsAnUntitledLevelUntilItIsKilled) {
    start(scratch.path("unused.merlon"));
    editor->files.startNew({.game = "merlon"});
    key("R");
    drag(plan(0, 0), plan(128, 64));
    std::cout << "drawn" << std::endl;
    for (int count = 0; count < 1000; ++count) {
        key("Shift+PgUp");
        QTest::qWait(100);
    }
    FAIL() << "nobody killed it";
}

TEST_F(Safekeeping, AfterKillNineTheNextStartOffersTheWorkBack) {
    QProcess victim;
    victim.start(QCoreApplication::applicationFilePath(),
                 {"--gtest_also_run_disabled_tests", "--gtest_filter=*UntilItIsKilled"});
    ASSERT_TRUE(QTest::qWaitFor([&] { return victim.readAllStandardOutput().contains("drawn"); }, 120000));
    ASSERT_TRUE(QTest::qWaitFor(hasRecoveryCopy, 10000)) << "the copy may be at most ten seconds behind";
    EXPECT_TRUE(RecoverySlot::abandonedIn(dataFolder("recovery").toStdString()).empty()) << "not while its editor runs";
    victim.kill();
    ASSERT_TRUE(victim.waitForFinished());

    startWith(room());
    editor->guard.offerAbandonedWork();
    settle();
    click(on(named<QWidget>("restore-work")));
    EXPECT_EQ(shown().level().bounds(), box(0, 0, 128, 64));
    EXPECT_GT(sectorAt(shown(), 9, 9).ceiling.height, 128);
    EXPECT_EQ(editor->windows.planWindow().windowTitle().toStdString(), "Untitled* - Merlon Plan");
    EXPECT_TRUE(hasRecoveryCopy());
    willAnswer(QMessageBox::Discard);
    ASSERT_TRUE(editor->windows.planWindow().close());
    EXPECT_FALSE(hasRecoveryCopy());
}

TEST_F(Safekeeping, AFileThatSomeoneElseChangedIsNotOverwrittenUnasked) {
    startWith(room());
    const std::string path = scratch.path("level.merlon");
    click(plan(128, 128));
    key("PgUp");
    const Level theirs = room({drawBox(0, 0, 64, 64)}).level();
    must(saveLevel(path, theirs));
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return editor->windows.planWindow().findChild<QWidget*>("reload-file") != nullptr; }, 30000));
    willAnswer(QMessageBox::Cancel);
    key("Ctrl+S");
    EXPECT_THAT(asked, testing::HasSubstr("changed by another program"));
    EXPECT_EQ(must(openLevel(path)), theirs);

    willAnswer(QMessageBox::Yes);
    editor->actions["save"]->trigger();
    EXPECT_EQ(must(openLevel(path)), shown().level());
    EXPECT_EQ(must(openLevel(scratch.write("backup.merlon", must(readFile(path + ".bak1"))))), theirs);
    ASSERT_EQ(recentFiles().size(), 1U);
    EXPECT_EQ(recentFiles()[0].path.toStdString(), path);
}

}  // namespace

}  // namespace merlon
