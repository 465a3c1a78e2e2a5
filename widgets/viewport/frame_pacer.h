#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <functional>
#include <optional>

class QWindow;

namespace merlon {

/// Decides when the 3D view draws, and how sharply. Frames are drawn on the GUI thread, and must not stall the plan.
class FramePacer {
public:
    struct Hooks {
        /// Draws with that share of the pixels each way, and reports to `drew` if it could.
        std::function<void(double resolution)> draw;
        /// Whether a drag or a gesture is going on.
        std::function<bool()> isBusy;
        std::function<bool()> hasPointer;
        /// Whether the camera is elsewhere than in the last frame.
        std::function<bool()> cameraMoved;
    };

    FramePacer(const QWindow& surface, Hooks hooks);

    /// Asks for a frame soon.
    void request();
    /// Withdraws that, for a frame is being drawn anyway.
    void withdraw() { frameTimer_.stop(); }
    /// Has the next frame come at once, however long the last one took.
    void hurry();
    void drawSharply();
    /// An animated frame is followed by another at once, and one that only `lasts` so many milliseconds after those.
    void drew(qint64 milliseconds, bool animated, std::optional<qint64> lasts);

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] bool isBehind() const { return frameTimer_.isActive() || restTimer_.isActive(); }

    /// On a software renderer, frames are coarse while something moves.
    bool inSoftware = false;

private:
    void drawFrame();

    const QWindow& surface_;
    Hooks hooks_;
    QTimer frameTimer_;
    /// Runs from a coarse frame until the sharp one that follows when nothing moves.
    QTimer restTimer_;
    QTimer playTimer_;
    QElapsedTimer sinceFrame_;
    qint64 lastFrameMs_ = 0;
    /// What the last sharp frame took.
    qint64 sharpFrameMs_ = 0;
    int frames_ = 0;
    int firstFrameDelays_ = 0;
};

}  // namespace merlon
