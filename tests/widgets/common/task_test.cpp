#include "widgets/common/task.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QDialog>
#include <QThread>
#include <QTimer>

#include "core/storage/files.h"
#include "tests/support/levels.h"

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
    const Status written = resultOfTask("Saving", [&](const Progress& progress) {
        while (progress(0.5)) QThread::msleep(1);
        return writeFile(path, "new", progress);
    });
    ASSERT_FALSE(written);
    EXPECT_TRUE(wasCancelled(written.error()));
    EXPECT_EQ(must(readFile(path)), "old");
}

}  // namespace

}  // namespace merlon
