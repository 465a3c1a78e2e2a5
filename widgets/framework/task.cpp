#include "widgets/framework/task.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QEventLoop>
#include <QLabel>
#include <QMessageBox>
#include <QPointer>
#include <QProgressBar>
#include <QTimer>
#include <QVBoxLayout>
#include <atomic>
#include <future>

#include "widgets/framework/strings.h"

namespace merlon {

namespace {

/// It stays until the work has really ended, whether or not that has been called off.
class ProgressDialog : public QDialog {
public:
    ProgressDialog(const QString& label, const std::atomic<int>& percent, std::atomic<bool>& calledOff)
        : QDialog(QApplication::activeWindow()), calledOff_(calledOff) {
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
        bar->setValue(percent);
        timer_.callOnTimeout([bar, &percent] { bar->setValue(percent); });
        timer_.start(50);
    }

    void reject() override {
        calledOff_ = true;
        buttons_->setEnabled(false);
    }

private:
    std::atomic<bool>& calledOff_;
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QTimer timer_;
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

Status runTask(const QString& label, const std::function<void(const Progress&)>& work) {
    constexpr int kPatienceMs = 500;
    std::atomic<int> percent = 0;
    std::atomic<bool> calledOff = false;
    bool ended = false;
    QEventLoop loop;
    std::future<Status> done = std::async(std::launch::async, [&] {
        const auto wake = qScopeGuard([&] {
            QMetaObject::invokeMethod(&loop, [&] {
                ended = true;
                loop.quit();
            });
        });
        return attempt([&] {
            work([&](double share) {
                percent = static_cast<int>(100 * share);
                return !calledOff;
            });
        });
    });
    QTimer::singleShot(kPatienceMs, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (!ended) {
        ProgressDialog dialog(label, percent, calledOff);
        dialog.show();
        loop.exec();
    }
    return done.get();
}

}  // namespace merlon
