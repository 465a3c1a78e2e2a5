#include "widgets/framework/task.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QDialog>
#include <QMessageBox>
#include <QTest>
#include <QThread>
#include <QTimer>

#include "core/storage/files.h"
#include "tests/support/levels.h"
#include "widgets/framework/background.h"

namespace merlon {

namespace {

TEST(Task, LeavesTheGuiThreadFreeAndItsDialogCallsOffASave) {
    const Scratch scratch;
    const std::string path = scratch.write("kept", "old");
    QTimer user;
    user.callOnTimeout([] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) dialog->reject();
    });
    user.start(10);
    const auto written = resultOfTask("Saving", [&](const Progress& progress) {
        while (progress(0.5)) QThread::msleep(1);
        return writeFile(path, "new", progress);
    });
    ASSERT_FALSE(written);
    EXPECT_TRUE(written.wasCancelled);
    EXPECT_EQ(must(readFile(path)), "old");
}

TEST(Task, AFailureIsNoCancellationWhateverItsMessageEndsIn) {
    const auto opened =
        resultOfTask("Opening", [](const Progress&) -> Status { return Error{"there is no map cancelled"}; });
    EXPECT_FALSE(opened);
    EXPECT_FALSE(opened.wasCancelled);
}

TEST(Task, AnExceptionInAWorkerBecomesAMessage) {
    EXPECT_EQ(errorOf(resultOfTask("Saving", [](const Progress&) -> Status { throw std::bad_alloc(); })),
              "there is not enough memory");
    Background background;
    background.start([](const Progress&) -> Background::Sequel { throw std::out_of_range("no such row"); });
    QMessageBox* box = nullptr;
    ASSERT_TRUE(QTest::qWaitFor([&] {
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (window->objectName() == "failure") box = qobject_cast<QMessageBox*>(window);
        }
        return box != nullptr;
    }));
    EXPECT_THAT(box->text().toStdString(), testing::HasSubstr("no such row"));
    EXPECT_FALSE(background.busy());
    delete box;
}

}  // namespace

}  // namespace merlon
