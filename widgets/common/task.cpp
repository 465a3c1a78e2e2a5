#include "widgets/common/task.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QEventLoop>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QVBoxLayout>
#include <atomic>
#include <future>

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

void runTask(const QString& label, const std::function<void(const Progress&)>& work) {
    constexpr int kPatienceMs = 500;
    std::atomic<int> percent = 0;
    std::atomic<bool> calledOff = false;
    bool ended = false;
    QEventLoop loop;
    std::future<void> done = std::async(std::launch::async, [&] {
        const auto wake = qScopeGuard([&] {
            QMetaObject::invokeMethod(&loop, [&] {
                ended = true;
                loop.quit();
            });
        });
        work([&](double share) {
            percent = static_cast<int>(100 * share);
            return !calledOff;
        });
    });
    QTimer::singleShot(kPatienceMs, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (!ended) {
        ProgressDialog dialog(label, percent, calledOff);
        dialog.show();
        loop.exec();
    }
    done.get();
}

}  // namespace merlon
