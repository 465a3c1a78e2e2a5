#include "widgets/viewport/walk_controls.h"

#include <QCursor>
#include <QGuiApplication>

namespace merlon {

void WalkControls::hold(int key, bool isDown) {
    if (isDown) {
        held_.insert(key);
        tapped_.insert(key);
    } else {
        held_.remove(key);
    }
}

bool WalkControls::takeKey(const QKeyEvent& event) {
    static const QSet<int> own{Qt::Key_W,     Qt::Key_A,     Qt::Key_S,  Qt::Key_D,    Qt::Key_E,    Qt::Key_F,
                               Qt::Key_Space, Qt::Key_Shift, Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right};
    const bool down = event.type() == QEvent::KeyPress;
    const int key = event.key();
    if (down && event.modifiers().testFlag(Qt::ControlModifier)) return false;
    if (own.contains(key)) {
        if (!event.isAutoRepeat()) hold(key, down);
        return true;
    }
    if (!down) return false;
    if (key >= Qt::Key_1 && key <= Qt::Key_9) {
        slot_ = key - Qt::Key_0;
    } else if (key == Qt::Key_Tab) {
        captureMouse(!hasMouse_);
    } else if (key == Qt::Key_P) {
        workspace_.play.setPaused(!workspace_.play.paused());
    } else if (key == Qt::Key_Period) {
        workspace_.play.stepATic(takeKeys());
    } else {
        return false;
    }
    return true;
}

void WalkControls::captureMouse(bool on) {
    if (std::exchange(hasMouse_, on) == on) return;
    lastPosition_.reset();
    surface_.setMouseGrabEnabled(on);
    surface_.setCursor(on ? Qt::BlankCursor : Qt::ArrowCursor);
}

void WalkControls::look(const QPointF& position) {
    constexpr double kDegreesAPixel = 0.2;
    const QRectF whole(QPointF(), surface_.size());
    const QPointF step = position - lastPosition_.value_or(position);
    lastPosition_ = position;
    // The jump that brings the pointer back to the middle is no turn.
    if ((position - whole.center()).manhattanLength() <= 2 && step.manhattanLength() > whole.height() / 8) return;
    Camera camera = workspace_.view.camera();
    camera.turn(-step.x() * kDegreesAPixel, -step.y() * kDegreesAPixel);
    workspace_.view.setCamera(camera);
    const QPointF aside = position - whole.center();
    if (std::max(std::abs(aside.x()) / whole.width(), std::abs(aside.y()) / whole.height()) > 0.3)
        QCursor::setPos(surface_.mapToGlobal(whole.center().toPoint()));
}

bool WalkControls::takeMouse(const QMouseEvent& event) {
    if (!workspace_.play.walking()) return false;
    const bool fires = event.button() == Qt::LeftButton && workspace_.play.walk()->game().world().cast.hasFights();
    if (event.type() == QEvent::MouseMove) {
        if (hasMouse_) look(event.position());
    } else if (hasMouse_) {
        hold(fires ? Qt::Key_F : Qt::Key_E, event.type() == QEvent::MouseButtonPress);
    } else if (event.type() == QEvent::MouseButtonPress) {
        captureMouse(true);
        lastPosition_ = event.position();
    }
    return true;
}

void WalkControls::reset() {
    captureMouse(false);
    held_.clear();
    tapped_.clear();
    clock_.invalidate();
}

WalkKeys WalkControls::takeKeys() {
    const QSet<int> keys = held_ + std::exchange(tapped_, {});
    const auto any = [&](int one, int other = 0) {
        return static_cast<double>(keys.contains(one) || keys.contains(other));
    };
    return {.forward = any(Qt::Key_W, Qt::Key_Up) - any(Qt::Key_S, Qt::Key_Down),
            .right = any(Qt::Key_D) - any(Qt::Key_A),
            .turnLeft = any(Qt::Key_Left) - any(Qt::Key_Right),
            .run = keys.contains(Qt::Key_Shift),
            .jump = keys.contains(Qt::Key_Space),
            .use = keys.contains(Qt::Key_E),
            .fire = keys.contains(Qt::Key_F),
            .slot = std::exchange(slot_, 0)};
}

void WalkControls::advance() {
    const double seconds = clock_.isValid() ? static_cast<double>(clock_.nsecsElapsed()) / 1e9 : 0;
    clock_.start();
    // A dialog, or another program, must be able to have the mouse.
    if (QGuiApplication::modalWindow() || QGuiApplication::applicationState() != Qt::ApplicationActive)
        captureMouse(false);
    if (!workspace_.play.paused()) workspace_.play.advanceWalk(seconds, takeKeys());
}

}  // namespace merlon
