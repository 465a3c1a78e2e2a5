#pragma once

#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QElapsedTimer>
#include <QScopedValueRollback>
#include <QWindow>
#include <functional>

namespace merlon {

/// Finds the longest that one event has held the GUI thread. Painting a window and drawing a 3D frame are left out.
/// A stretch ends where the event loop runs again, be that a loop within the event.
class HoldMeter : public QObject {
public:
    struct Hold {
        double milliseconds = 0;
        /// What was being done, and the class of the object that got the event.
        QString cause;
    };

    /// `frames` counts the frames of the 3D view.
    explicit HoldMeter(std::function<int()> frames) : frames_(std::move(frames)) {
        qApp->installEventFilter(this);
        const QAbstractEventDispatcher* loop = QAbstractEventDispatcher::instance();
        connect(loop, &QAbstractEventDispatcher::aboutToBlock, this, [this] { startStretch(nullptr); });
        // A loop within an event may return to that event.
        connect(loop, &QAbstractEventDispatcher::awake, this, [this] { startStretch("what follows a loop"); });
    }

    /// Times a call as if an event had made it.
    void time(const QString& doing, const std::function<void()>& call) {
        startStretch(nullptr);
        doing_ = doing;
        startStretch("the call");
        call();
        startStretch(nullptr);
    }

    /// What is done from here until the next event is not the editor's work.
    void pause() { startStretch(nullptr); }

    /// The longest since this was last asked.
    Hold takeLongest() { return std::exchange(longest_, {}); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (isPainting_) return false;
        if (type == QEvent::UpdateRequest || type == QEvent::Expose) {
            const QScopedValueRollback guard(isPainting_, true);
            startStretch(nullptr);
            qApp->notify(watched, event);
            startStretch("what follows a paint");
            return true;
        }
        // A window that is resized paints at once, in the middle of that event.
        if (type == QEvent::Paint) {
            const QScopedValueRollback guard(isPainting_, true);
            const qint64 begun = clock_.nsecsElapsed();
            qApp->notify(watched, event);
            paintedNanoseconds_ += clock_.nsecsElapsed() - begun;
            return true;
        }
        if (type == QEvent::Timer || type == QEvent::MetaCall || type == QEvent::FutureCallOut ||
            type == QEvent::DeferredDelete || type == QEvent::LayoutRequest ||
            (event->isInputEvent() && watched->isWindowType())) {
            startStretch((watched->parent() ? watched->parent() : watched)->metaObject()->className());
        }
        return false;
    }

private:
    /// One without a receiver does not count.
    void startStretch(const char* receiver) {
        if (receiver_ && frames_() == framesBefore_) {
            const double milliseconds = static_cast<double>(clock_.nsecsElapsed() - paintedNanoseconds_) / 1e6;
            if (milliseconds > longest_.milliseconds) longest_ = {milliseconds, doing_ + ", in " + receiver_};
        }
        receiver_ = receiver;
        framesBefore_ = frames_();
        paintedNanoseconds_ = 0;
        clock_.start();
    }

    std::function<int()> frames_;
    QElapsedTimer clock_;
    qint64 paintedNanoseconds_ = 0;
    const char* receiver_ = nullptr;
    bool isPainting_ = false;
    int framesBefore_ = 0;
    QString doing_;
    Hold longest_;
};

}  // namespace merlon
