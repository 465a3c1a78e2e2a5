#pragma once

#include <QImage>

#include "core/game/links.h"
#include "core/render/plan_picture.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/view.h"
#include "widgets/plan/plan_outlines.h"
#include "widgets/plan/plan_painter.h"

namespace merlon {

/// The level from above.
class PlanWidget : public View {
    MERLON_TRANSLATES(PlanWidget)

public:
    explicit PlanWidget(Session& session);

    [[nodiscard]] PlanColouring& colouring() { return colouring_; }

    /// Whether sectors show their tags and effects.
    [[nodiscard]] bool showsLabels() const { return showsLabels_; }
    void setShowsLabels(bool on);

    /// Whether every action has an arrow to what it moves, and not only those selected or pointed at.
    [[nodiscard]] bool allArrows() const { return allArrows_; }
    void setAllArrows(bool on);
    /// Called on a right click that no tool has a use for, with its place on the screen.
    std::function<void(QPoint)> onContextMenu;

    /// Centres on the box and zooms until it fills the view, but no closer than `closest` pixels to a unit.
    void frame(const Box& box, double closest = 2);
    void frameLevel();
    /// How many times it has been painted.
    [[nodiscard]] int paints() const { return paints_; }
    /// Says that the views are about to change places, so the middle of the plan should stay in sight.
    void expectRearrangement() { rearranged_ = true; }
    void zoomBy(double factor, QPointF around);
    [[nodiscard]] Box visibleArea() const;
    [[nodiscard]] QPointF positionOf(Point point) const;

    [[nodiscard]] QString hint() const override;

protected:
    [[nodiscard]] Pointer pointerThrough(QPointF position) const override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void abandonDrag() override;

private:
    enum class Drag : std::uint8_t { None, Tool, Pan, MoveCamera, TurnCamera };

    /// In pixels to a unit.
    static constexpr double kClosestForALevel = 1.5;

    void observeWorkspace();
    void followCamera();
    void setView(const PlanView& view);
    void invalidate();
    [[nodiscard]] PlanView viewFraming(const Box& box, double closest) const;
    void pan(QPointF by);
    void paintBackdrop(QImage& image, const QRect& pixels);
    void paintWalkers(PlanPainter& plan) const;
    /// A large selection is highlighted in the backdrop, rather than at each movement of the mouse.
    [[nodiscard]] bool hasLargeSelection() const;
    [[nodiscard]] bool isOnCamera(QPointF position) const;
    /// While the level is empty, the 3D view looks at whatever the plan shows.
    void aimCameraAtEmptyLevel();

    PlanView view_;
    PlanColouring colouring_{workspace(), [this] { invalidate(); }};
    bool showsLabels_ = true;
    /// Floors, grid, walls and objects.
    PlanLayer backdrop_{QImage::Format_RGB32};
    bool isSelectionInBackdrop_ = false;
    GhostPainter ghost_;
    /// While a level is being opened, its walls are shown in place of all that.
    std::optional<Level> glimpse_;
    PlanLayer glimpseLayer_{QImage::Format_RGB32};
    int paints_ = 0;
    /// What a pan has left over, in logical pixels.
    QPointF unpanned_;
    int backdropGrid_ = 0;
    PickFilter backdropFilter_;
    FloorStyle style_;
    PlanPainter::Pictures pictures_;
    /// Nothing when they are out of date.
    std::optional<std::vector<Segment>> arrows_;
    bool allArrows_ = false;
    /// Until the user does something in the view, it is fitted to the level again whenever its size changes.
    bool fitted_ = true;
    QPoint lastOrigin_;
    QSize lastSize_;
    QSize lastWindowSize_;
    bool rearranged_ = false;
    Drag drag_ = Drag::None;
    Qt::MouseButton dragButton_ = Qt::NoButton;
    QPointF lastPosition_;
    bool cameraLit_ = false;
    /// Where the camera stood when it last changed.
    Vector3 eye_ = workspace().view.camera().position;
};

}  // namespace merlon
