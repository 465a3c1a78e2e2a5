#include "widgets/framework/waiting.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QTest>
#include <QThread>

#include "core/base/checkpoints.h"
#include "widgets/framework/background.h"

namespace merlon {
namespace {

TEST(Waiting, NothingElseHappensMeanwhileAndEscapeCallsTheWorkOff) {
    QLineEdit field;
    Background other;
    int happened = 0;
    other.start([&](const Progress&) { return [&] { ++happened; }; });
    soon(&field, [&] { ++happened; });
    const QPointer<QObject> doomed = new QObject;
    const auto endless = [] {
        while (true) checkpoint();
    };
    EXPECT_FALSE(waitFor(endless, [&] {
        doomed->deleteLater();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QApplication::postEvent(&field, new QKeyEvent(QEvent::KeyPress, Qt::Key_A, {}, "a"));
        QApplication::postEvent(&field, new QKeyEvent(QEvent::KeyPress, Qt::Key_Escape, {}));
    }));
    EXPECT_EQ(happened, 0);
    EXPECT_TRUE(doomed);
    EXPECT_EQ(field.text(), "");
    EXPECT_EQ(QApplication::overrideCursor(), nullptr);
    EXPECT_TRUE(QTest::qWaitFor([&] { return happened == 2 && !doomed; }, 20000));
}

TEST(Waiting, TheWorkRunsElsewhereAndItsFailureArrivesHere) {
    const QThread* used = nullptr;
    EXPECT_TRUE(waitFor([&] { used = QThread::currentThread(); }, [] {}));
    EXPECT_NE(used, QThread::currentThread());
    EXPECT_THROW(waitFor([] { throw std::bad_alloc(); }, [] {}), std::bad_alloc);
}

}  // namespace
}  // namespace merlon
