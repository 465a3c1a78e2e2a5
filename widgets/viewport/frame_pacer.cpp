#include "widgets/viewport/frame_pacer.h"

#include <QGuiApplication>
#include <QWindow>

namespace merlon {

FramePacer::FramePacer(const QWindow& surface, Hooks hooks) : surface_(surface), hooks_(std::move(hooks)) {
    for (QTimer* timer : {&frameTimer_, &restTimer_, &playTimer_}) timer->setSingleShot(true);
    frameTimer_.callOnTimeout([this] { drawFrame(); });
    restTimer_.callOnTimeout([this] { drawSharply(); });
    playTimer_.callOnTimeout([this] { drawFrame(); });
}

// While the pointer is elsewhere, the plan is left twice as much time as frames take.
void FramePacer::request() {
    if (frameTimer_.isActive()) return;
    const qint64 owed = sinceFrame_.isValid() && !hooks_.hasPointer() ? 2 * lastFrameMs_ - sinceFrame_.elapsed() : 0;
    frameTimer_.start(static_cast<int>(std::clamp<qint64>(owed, 1, 250)));
}

void FramePacer::hurry() {
    sinceFrame_.invalidate();
    frameTimer_.start(0);
}

void FramePacer::drawFrame() {
    constexpr qint64 kSmoothMs = 25;
    constexpr int kRestMs = 200;
    // The first frame compiles the shaders, which takes long enough for the other windows to be let up first.
    const QWindowList windows = QGuiApplication::topLevelWindows();
    if (frames_ == 0 && surface_.isExposed() && ++firstFrameDelays_ < 30 &&
        (firstFrameDelays_ < 3 || std::any_of(windows.begin(), windows.end(), [](const QWindow* window) {
             return window->isVisible() && !window->isExposed();
         })))
        return frameTimer_.start(5);
    // What is to be painted in the plan goes first.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    const bool moving =
        hooks_.isBusy() || (sinceFrame_.isValid() && sinceFrame_.elapsed() < kRestMs && hooks_.cameraMoved());
    if (!inSoftware || !moving || sharpFrameMs_ <= kSmoothMs) return drawSharply();
    hooks_.draw(sharpFrameMs_ > 6 * kSmoothMs ? 1.0 / 3 : 0.5);
    restTimer_.start(kRestMs + static_cast<int>(2 * lastFrameMs_));
}

void FramePacer::drawSharply() {
    restTimer_.stop();
    hooks_.draw(1);
    sharpFrameMs_ = lastFrameMs_;
}

void FramePacer::drew(qint64 milliseconds, bool animated, std::optional<qint64> lasts) {
    sinceFrame_.start();
    lastFrameMs_ = milliseconds;
    if (animated) playTimer_.start(static_cast<int>(std::max<qint64>(33 - milliseconds, milliseconds)));
    // Rippling water is not worth more than a fifth of the time.
    if (lasts && !animated) playTimer_.start(static_cast<int>(std::max(*lasts - milliseconds, 4 * milliseconds)));
    ++frames_;
}

}  // namespace merlon
