#pragma once

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QSet>

#include "core/editor/workspace.h"

namespace merlon {

/// The keys of a walk in the 3D window, and its clock.
class WalkControls {
public:
    /// Returns whether it is one of them.
    bool takeKey(const QKeyEvent& event) {
        static const QSet<int> own{Qt::Key_W,     Qt::Key_A,  Qt::Key_S,    Qt::Key_D,    Qt::Key_E,    Qt::Key_Space,
                                   Qt::Key_Shift, Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right};
        const bool down = event.type() == QEvent::KeyPress;
        if (!own.contains(event.key()) || (down && event.modifiers().testFlag(Qt::ControlModifier))) return false;
        if (event.isAutoRepeat()) return true;
        if (down) {
            held_.insert(event.key());
            tap(event.key());
        } else {
            held_.remove(event.key());
        }
        return true;
    }
    /// It counts as held for the next frame.
    void tap(int key) { tapped_.insert(key); }
    void letGo() { held_.clear(); }

    /// Lets the time since the last call pass in the game.
    void advance(Workspace& workspace) {
        const QSet<int> keys = held_ + std::exchange(tapped_, {});
        const auto any = [&](int one, int other = 0) {
            return static_cast<double>(keys.contains(one) || keys.contains(other));
        };
        const double seconds = clock_.isValid() ? static_cast<double>(clock_.nsecsElapsed()) / 1e9 : 0;
        clock_.start();
        workspace.play.advanceWalk(
            seconds, {any(Qt::Key_W, Qt::Key_Up) - any(Qt::Key_S, Qt::Key_Down), any(Qt::Key_D) - any(Qt::Key_A),
                      any(Qt::Key_Left) - any(Qt::Key_Right), keys.contains(Qt::Key_Shift),
                      keys.contains(Qt::Key_Space), keys.contains(Qt::Key_E)});
        if (!workspace.play.walk()) *this = {};
    }

private:
    QSet<int> held_;
    QSet<int> tapped_;
    QElapsedTimer clock_;
};

}  // namespace merlon
