#include "widgets/framework/task.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QEventLoop>
#include <QFutureWatcher>
#include <QLabel>
#include <QMessageBox>
#include <QPointer>
#include <QProgressBar>
#include <QTimer>
#include <QVBoxLayout>
#include <QtConcurrent/QtConcurrentRun>

#include "widgets/framework/strings.h"

namespace merlon {

namespace {

/// It stays until the work has really ended, whether or not that has been called off.
class ProgressDialog : public QDialog {
public:
    ProgressDialog(const QString& label, QFutureWatcher<void>& task)
        : QDialog(QApplication::activeWindow()), task_(task) {
        setObjectName("progress");
        setWindowTitle("Merlon");
        setModal(true);
        setMinimumWidth(340);
        auto* text = new QLabel(label);
        text->setTextFormat(Qt::PlainText);
        auto* bar = new QProgressBar;
        auto* column = new QVBoxLayout(this);
        for (QWidget* widget : std::initializer_list<QWidget*>{text, bar, buttons_}) column->addWidget(widget);
        connect(buttons_, &QDialogButtonBox::rejected, this, &ProgressDialog::reject);
        bar->setValue(task.progressValue());
        connect(&task, &QFutureWatcherBase::progressValueChanged, bar, &QProgressBar::setValue);
    }

    void reject() override {
        task_.cancel();
        buttons_->setEnabled(false);
    }

private:
    QFutureWatcher<void>& task_;
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Cancel);
};

}  // namespace

Status attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        return Error{Text::tr("there is not enough memory").toStdString()};
    } catch (const std::exception& failure) {
        return Error{failure.what()};
    }
    return {};
}

void reportFailure(const Error& error) {
    QMetaObject::invokeMethod(qApp, [error] {
        // Work that is repeated after each edit must not bury the windows.
        static QPointer<QMessageBox> box;
        if (box) return;
        box = new QMessageBox(
            QMessageBox::Warning, "Merlon",
            Text::tr("Work in the background has failed: %1\n\nYour level is as it was.").arg(qs(error.message)),
            QMessageBox::Ok, QApplication::activeWindow());
        box->setObjectName("failure");
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setModal(false);
        box->show();
    });
}

bool runTask(const QString& label, const std::function<void(const Progress&)>& work) {
    constexpr int kPatienceMs = 500;
    QThreadPool pool;
    QFutureWatcher<void> task;
    QEventLoop loop;
    bool ended = false;
    QObject::connect(&task, &QFutureWatcherBase::finished, &loop, [&] {
        ended = true;
        loop.quit();
    });
    task.setFuture(QtConcurrent::run(&pool, [&](QPromise<void>& promise) { work(progressOf(promise)); }));
    QTimer::singleShot(kPatienceMs, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (!ended) {
        ProgressDialog dialog(label, task);
        dialog.show();
        loop.exec();
    }
    pool.waitForDone();
    return task.isCanceled();
}

}  // namespace merlon
