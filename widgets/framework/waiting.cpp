#include "widgets/framework/waiting.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPointer>
#include <QTimer>
#include <atomic>
#include <future>

#include "core/base/checkpoints.h"

namespace merlon {
namespace {

/// While it lives, no event gets through that could change the workspace.
class Standstill : public QObject {
public:
    static inline bool exists = false;

    explicit Standstill(std::atomic<bool>& isCalledOff) : isCalledOff_(isCalledOff) {
        exists = true;
        qApp->installEventFilter(this);
    }

    ~Standstill() override {
        exists = false;
        if (isLong_) QGuiApplication::restoreOverrideCursor();
        for (auto& [receiver, event] : heldBack_) {
            if (receiver) QCoreApplication::postEvent(receiver, event.release());
        }
    }

    [[nodiscard]] bool isLong() const { return isLong_; }
    void becomeLong() {
        isLong_ = true;
        QGuiApplication::setOverrideCursor(Qt::BusyCursor);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        switch (event->type()) {
            case QEvent::KeyPress:
                if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) isCalledOff_ = true;
                return true;
            // What ends a drag or an entry must still arrive.
            case QEvent::MouseButtonRelease:
            case QEvent::KeyRelease:
            case QEvent::Leave:
            case QEvent::FocusOut:
            case QEvent::WindowDeactivate:
            case QEvent::Hide:
                heldBack_.emplace_back(watched, event->clone());
                return true;
            // A popup that has just closed may be the very one whose choice is being waited for.
            case QEvent::DeferredDelete:
                soon(qApp, [doomed = QPointer(watched)] { delete doomed; });
                return true;
            // A timer that is not served goes off again.
            case QEvent::Timer:
                return true;
            case QEvent::Close:
            case QEvent::Shortcut:
            case QEvent::DragEnter:
            case QEvent::DragMove:
            case QEvent::DragLeave:
            case QEvent::Drop:
                event->ignore();
                return true;
            default:
                return event->isInputEvent();
        }
    }

private:
    std::atomic<bool>& isCalledOff_;
    bool isLong_ = false;
    std::vector<std::pair<QPointer<QObject>, std::unique_ptr<QEvent>>> heldBack_;
};

}  // namespace

bool waitFor(const std::function<void()>& work, const std::function<void()>& onLong) {
    using namespace std::chrono_literals;
    std::atomic<bool> isCalledOff = false;
    std::future<void> done = std::async(std::launch::async, [&] {
        const Checkpoints checkpoints([&](double) { return !isCalledOff; });
        work();
    });

    const auto begun = std::chrono::steady_clock::now();
    std::optional<Standstill> standstill;
    while (done.wait_for(8ms) != std::future_status::ready) {
        if (!standstill) standstill.emplace(isCalledOff);
        if (!standstill->isLong() && std::chrono::steady_clock::now() - begun > 500ms) {
            standstill->becomeLong();
            onLong();
        }
        const QEventLoop::ProcessEventsFlags input =
            standstill->isLong() ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents;
        QCoreApplication::processEvents(input | QEventLoop::ExcludeSocketNotifiers);
    }
    try {
        done.get();
    } catch (const CalledOff&) {
        return false;
    }
    return !isCalledOff;
}

bool isWaiting() { return Standstill::exists; }

// `QTimer::singleShot` would post a call, and that cannot be made to wait.
void soon(QObject* context, std::function<void()> call) {
    auto* timer = new QTimer(context);
    timer->setSingleShot(true);
    timer->callOnTimeout([timer, call = std::move(call)] {
        timer->deleteLater();
        call();
    });
    timer->start(0);
}

}  // namespace merlon
