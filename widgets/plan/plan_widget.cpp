#include "widgets/plan/plan_widget.h"

#include "core/editor/aiming.h"
#include "core/editor/viewpoints.h"
#include "widgets/framework/hover_card.h"
#include "widgets/plan/plan_painter.h"
#include "widgets/plan/storey_control.h"
#include "widgets/plan/strokes.h"

namespace merlon {

PlanWidget::PlanWidget(Session& session) : View(session, Scope::Plan) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    observeWorkspace();
    new HoverCard(*this, workspace());
    new StoreyControl(*this, workspace());
}

void PlanWidget::observeWorkspace() {
    const Document& document = workspace().document;
    const ViewState& view = workspace().view;
    observe(this, {&document.replaced}, [this] { frameLevel(); });
    observe(this, view.revealed, [this](const Box& area) { frame(area); });
    observe(this, view.planAreaChanged, [this](const Box& changed) {
        // An object's marker in the plan is wider than its mesh.
        backdrop_.invalidate(changed.grown(128 * kUnit), PlanPainter::kBleed);
    });
    observe(this, {&document.selectionChanged}, [this] {
        if (isSelectionInBackdrop_ || hasLargeSelection()) invalidate();
    });
    observe(this, session().glimpsed, [this](const std::optional<Level>& level) {
        glimpse_ = level && !level->walls.empty() ? level : std::nullopt;
        glimpseLayer_.clear();
        if (onHintChanged) onHintChanged();
        update();
    });
    observe(this, {&view.assetsChanged}, [this] { pictures_ = {}; });
    observe(this, {&view.assetsChanged, &workspace().play.collisionChanged}, [this] { invalidate(); });
    observe(this, {&document.historyChanged, &view.sceneChanged, &document.selectionChanged, &document.hoverChanged},
            [this] {
                arrows_.reset();
                update();
            });
    observe(this, {&workspace().play.walkAdvanced, &workspace().play.walkChanged}, [this] { update(); });
    observe(this, {&workspace().settings.changed}, [this] {
        if (backdropGrid_ != workspace().settings.snapping().grid || backdropFilter_ != workspace().settings.filter())
            invalidate();
    });
    observe(this, {&workspace().tools.toolChanged},
            [this] { setCursor(workspace().tools.isSelecting() ? Qt::ArrowCursor : Qt::CrossCursor); });
    observe(this,
            {&view.assetsChanged, &view.debugChanged, &workspace().tools.toolChanged, &workspace().tools.overlayChanged,
             &workspace().settings.changed, &workspace().play.collisionChanged},
            [this] { update(); });
    observe(this, {&view.cameraChanged}, [this] { followCamera(); });
}

// Only the camera's own mark shows which way it looks. Where it stands also turns the outlines of sprites.
void PlanWidget::followCamera() {
    const Camera& camera = workspace().view.camera();
    if (std::exchange(eye_, camera.position) != camera.position) return update();
    update(square(PlanPainter::cameraMark(camera, view_, rect()), PlanPainter::kCameraReach + 1).toAlignedRect());
}

void PlanWidget::setShowsLabels(bool on) {
    showsLabels_ = on;
    invalidate();
}

void PlanWidget::setAllArrows(bool on) {
    allArrows_ = on;
    arrows_.reset();
    update();
}

void PlanWidget::frame(const Box& box, double closest) { setView(viewFraming(box, closest)); }

PlanView PlanWidget::viewFraming(const Box& box, double closest) const {
    const double across = toUnits(box.max.x - box.min.x) + 32;
    const double tall = toUnits(box.max.y - box.min.y) + 32;
    const double zoom = std::min({closest, 0.92 * width() / across, 0.92 * height() / tall});
    return {toUnits(box.centre().x) - width() / zoom / 2, toUnits(box.centre().y) + height() / zoom / 2, zoom};
}

void PlanWidget::frameLevel() {
    Box bounds = session().document().level().bounds();
    bounds.add(workspace().view.scene().bounds().plan());
    frame(bounds.empty() ? Box::around({}, 0) : bounds, bounds.empty() ? 0.75 : kClosestForALevel);
    fitted_ = true;
}

void PlanWidget::zoomBy(double factor, QPointF around) {
    const double zoom = std::clamp(view_.pixelsPerUnit * factor, 0.001, 64.0);
    setView({view_.x(around.x()) - around.x() / zoom, view_.y(around.y()) + around.y() / zoom, zoom});
}

Box PlanWidget::visibleArea() const {
    return Box::of(pointAt(view_.x(0), view_.y(0)), pointAt(view_.x(width()), view_.y(height())));
}

QPointF PlanWidget::positionOf(Point point) const {
    return {view_.column(toUnits(point.x)), view_.row(toUnits(point.y))};
}

void PlanWidget::setView(const PlanView& view) {
    view_ = view;
    fitted_ = false;
    update();
    aimCameraAtEmptyLevel();
}

// By whole pixels of the screen, so that most of the picture can be kept.
void PlanWidget::pan(QPointF by) {
    const qreal ratio = devicePixelRatioF();
    const QPointF whole = QPointF(((unpanned_ + by) * ratio).toPoint()) / ratio;
    unpanned_ += by - whole;
    setView({view_.x(-whole.x()), view_.y(-whole.y()), view_.pixelsPerUnit});
}

void PlanWidget::aimCameraAtEmptyLevel() {
    const Level& level = workspace().document.committed().level();
    if (level.walls.empty() && level.objects.empty())
        workspace().view.setCamera(overlooking(visibleArea(), workspace().view.camera()));
}

void PlanWidget::invalidate() {
    backdrop_.invalidate();
    update();
}

QString PlanWidget::hint() const {
    if (glimpse_) return {};
    if (!toolHint().isEmpty()) return toolHint();
    if (cameraLit_) return tr("Drag: move the 3D camera · right drag: turn it");
    if (const Level& level = session().document().level(); level.vertices.empty() && level.objects.empty())
        return tr("Start with a room: pick the rectangle tool and drag");
    const std::optional<Item>& hover = session().document().hover();
    if (hover && hover->sector() && !workspace().document.selection().involves(*hover) &&
        !workspace().settings.filter()) {
        return tr("Click: select the sector, then drag it · drag: select with a box · Ctrl: add");
    }
    return hover ? tr("Click: select · drag: move · Ctrl+click: add")
                 : tr("Drag: select with a box · wheel: zoom · middle drag or Space: pan");
}

Pointer PlanWidget::pointerThrough(QPointF position) const {
    return {.ray = {{view_.x(position.x()), view_.y(position.y()), kHeightRange}, {0, 0, -1}},
            .pixel = 1 / view_.pixelsPerUnit};
}

void PlanWidget::resizeEvent(QResizeEvent* event) {
    // A dock that opens beside the view must not shift the map under the pointer. Anything else keeps the middle.
    const QPoint origin = mapTo(window(), QPoint());
    const bool docksChanged = window()->size() == lastWindowSize_ && !rearranged_;
    // The event has no old size for a view that has been hidden.
    const QSizeF growth = event->size() - std::exchange(lastSize_, event->size());
    const QPointF shift = docksChanged ? origin - lastOrigin_ : QPointF(growth.width(), growth.height()) / -2;
    lastOrigin_ = origin;
    lastWindowSize_ = window()->size();
    if (fitted_) {
        frameLevel();
    } else {
        setView({view_.x(shift.x()), view_.y(shift.y()), view_.pixelsPerUnit});
    }
}

void PlanWidget::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) invalidate();
}

bool PlanWidget::isOnCamera(QPointF position) const {
    const QPointF eye = PlanPainter::cameraMark(workspace().view.camera(), view_, rect());
    return workspace().tools.isSelecting() && !workspace().tools.busy() && !workspace().play.walking() &&
           QLineF(position, eye).length() <= 7;
}

void PlanWidget::mousePressEvent(QMouseEvent* event) {
    setHasPointer(true);
    lastPosition_ = event->position();
    lastOrigin_ = mapTo(window(), QPoint());
    fitted_ = rearranged_ = false;
    const Qt::MouseButton button = event->button();
    if (drag_ != Drag::None) {
        if (drag_ == Drag::Tool && button == Qt::RightButton) workspace().tools.cancel();
        return;
    }
    dragButton_ = button;
    if (button == Qt::MiddleButton || (button == Qt::LeftButton && spaceHeld())) {
        drag_ = Drag::Pan;
    } else if (isOnCamera(lastPosition_)) {
        drag_ = button == Qt::LeftButton ? Drag::MoveCamera : Drag::TurnCamera;
    } else if (button == Qt::LeftButton) {
        drag_ = Drag::Tool;
        workspace().tools.press(pointerAt(lastPosition_, event->modifiers()));
    } else if (button == Qt::RightButton && (workspace().tools.busy() || workspace().tools.hasToolInHand())) {
        workspace().tools.confirm();
    } else if (button == Qt::RightButton && onContextMenu) {
        const std::optional<Item> item = aimed(workspace(), pointerAt(lastPosition_, {})).item;
        if (item && !workspace().document.selection().involves(*item)) session().document().select({*item});
        onContextMenu(event->globalPosition().toPoint());
    }
}

void PlanWidget::mouseMoveEvent(QMouseEvent* event) {
    setHasPointer(true);
    const QPointF position = event->position();
    const QPointF step = position - std::exchange(lastPosition_, position);
    const Pointer pointer = pointerAt(position, event->modifiers());
    Camera camera = workspace().view.camera();
    if (drag_ == Drag::Pan || spaceHeld()) {
        pan(step);
    } else if (drag_ == Drag::MoveCamera) {
        workspace().view.setCamera(carriedTo(workspace().view.scene(), pointer.on(0), camera));
    } else if (drag_ == Drag::TurnCamera) {
        camera.yaw = Segment{planPoint(camera.position), pointer.on(0)}.angle();
        workspace().view.setCamera(camera);
    } else {
        if (std::exchange(cameraLit_, isOnCamera(position)) != isOnCamera(position)) {
            update();
            if (onHintChanged) onHintChanged();
        }
        if (cameraLit_) {
            workspace().tools.leave();
        } else {
            workspace().tools.move(pointer);
        }
    }
}

void PlanWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != dragButton_) return;
    if (std::exchange(drag_, Drag::None) == Drag::Tool)
        workspace().tools.release(pointerAt(event->position(), event->modifiers()));
}

void PlanWidget::abandonDrag() {
    if (std::exchange(drag_, Drag::None) == Drag::Tool && workspace().tools.busy()) workspace().tools.cancel();
}

void PlanWidget::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier) &&
        (workspace().tools.busy() || workspace().tools.tool().adjust) && workspace().tools.adjust(notchesOf(*event)))
        return;
    zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
    workspace().tools.move(pointerAt(event->position(), event->modifiers()));
}

void PlanWidget::leaveEvent(QEvent* /*event*/) {
    cameraLit_ = false;
    setHasPointer(false);
    update();
}

}  // namespace merlon
