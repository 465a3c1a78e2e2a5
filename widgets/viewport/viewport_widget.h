#pragma once

#include <QElapsedTimer>
#include <QSet>
#include <QTimer>

#include "core/editor/commands/surface_wheel.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/view.h"
#include "widgets/viewport/frame_pacer.h"
#include "widgets/viewport/walk_controls.h"

namespace merlon {

class DialogueBox;
class ScenePresenter;

/// The level in 3D. It draws a frame when something has changed, and otherwise costs nothing.
class ViewportWidget : public View {
    MERLON_TRANSLATES(ViewportWidget)

public:
    explicit ViewportWidget(Session& session);
    ~ViewportWidget() override;

    /// The native window that is drawn into, and that gets the mouse.
    [[nodiscard]] QWindow* surface() const { return surface_; }
    /// How many frames have been drawn.
    [[nodiscard]] int frames() const { return pacer_.frames(); }
    /// Whether a change is waiting to be drawn.
    [[nodiscard]] bool isBehind() const { return pacer_.isBehind(); }
    /// Draws a frame now, with every pixel.
    void drawSharply() { pacer_.drawSharply(); }
    [[nodiscard]] QPointF positionOf(const Vector3& point) const;

    [[nodiscard]] bool fullBright() const { return fullBright_; }
    void setFullBright(bool on);
    /// Whether models play their animations.
    [[nodiscard]] bool playing() const { return playClock_.isValid(); }
    void setPlaying(bool on);

    bool takeKey(const QKeyEvent& event) override;
    [[nodiscard]] QString hint() const override;

protected:
    [[nodiscard]] Pointer pointerThrough(QPointF position) const override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void abandonDrag() override;

private:
    enum class Drag : std::uint8_t { None, Tool, Look, Orbit, Pan };

    [[nodiscard]] int pictureHeight() const;
    void fitCamera();
    void draw(double resolution);
    /// Whether OpenGL can draw here. The first call finds out, which takes a while, and says so when it cannot.
    bool canDraw();
    void fly();
    /// X, Y, Z and S, which change what a drag does for as long as they are held.
    bool takeHeldKey(const QKeyEvent& event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    void look(const QMouseEvent& event, QPointF step);
    /// What the camera orbits, pans and dollies by: the surface at that place, or else a point in the open.
    [[nodiscard]] Vector3 pivotAt(QPointF position) const;

    QWindow* surface_;
    std::unique_ptr<ScenePresenter> presenter_;
    FramePacer pacer_;
    std::optional<bool> canDraw_;
    Camera drawnCamera_;
    bool fullBright_ = false;

    Drag drag_ = Drag::None;
    Qt::MouseButton dragButton_ = Qt::NoButton;
    Pointer pressed_;
    bool dragged_ = false;
    QPointF lastPosition_;
    Vector3 pivot_ = Vector3::Zero();
    /// The pointer has been sent back to the middle, and the event for that is still to come.
    bool warped_ = false;
    SurfaceWheel wheel_;
    QSet<int> flightKeys_;
    bool hurrying_ = false;
    QElapsedTimer flightClock_;
    QElapsedTimer playClock_;
    WalkControls walkControls_;
    DialogueBox* dialogue_;
    QTimer walkTimer_;
};

}  // namespace merlon
