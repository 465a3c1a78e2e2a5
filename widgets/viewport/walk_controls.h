#pragma once

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QSet>
#include <QWindow>

#include "core/editor/workspace.h"

namespace merlon {

/// The keys and the mouse of a walk in the 3D window, and its clock.
class WalkControls {
public:
    /// Both must outlive it.
    WalkControls(Workspace& workspace, QWindow& surface) : workspace_(workspace), surface_(surface) {}

    /// Each returns whether it is one of the walk's.
    bool takeKey(const QKeyEvent& event);
    bool takeMouse(const QMouseEvent& event);

    /// While the mouse is captured it is hidden, stays in the window, and turns the view.
    [[nodiscard]] bool hasMouse() const { return hasMouse_; }
    void captureMouse(bool on);
    void letGo() { held_.clear(); }
    /// Forgets the keys and the time, for the next walk.
    void reset();

    /// Lets the time since the last call pass in the game.
    void advance();

private:
    /// A key that has been down since the last frame counts as held in it.
    void hold(int key, bool isDown);
    [[nodiscard]] WalkKeys takeKeys();
    void look(const QPointF& position);

    Workspace& workspace_;
    QWindow& surface_;
    QSet<int> held_;
    QSet<int> tapped_;
    int slot_ = 0;
    QElapsedTimer clock_;
    bool hasMouse_ = false;
    std::optional<QPointF> lastPosition_;
};

}  // namespace merlon
