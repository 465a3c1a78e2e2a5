#include "widgets/viewport/viewport_widget.h"

#include <QApplication>
#include <QLabel>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QVBoxLayout>

#include "core/editor/aiming.h"
#include "core/editor/commands/painting.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/gestures/object_gestures.h"
#include "core/editor/viewpoints.h"
#include "widgets/framework/hover_card.h"
#include "widgets/framework/waiting.h"
#include "widgets/viewport/dialogue_box.h"
#include "widgets/viewport/scene_presenter.h"

namespace merlon {
namespace {

constexpr double kDegreesPerPixel = 0.25;

/// What OpenGL calls the thing that draws; nothing when it cannot draw our frames.
std::optional<QString> rendererFor(const QWindow& window) {
    QOpenGLContext probe;
    probe.setFormat(window.requestedFormat());
    if (!probe.create() || probe.format().version() < window.requestedFormat().version()) return std::nullopt;
    QOffscreenSurface surface;
    surface.setFormat(probe.format());
    surface.create();
    if (!probe.makeCurrent(&surface)) return QString();
    const QString name = reinterpret_cast<const char*>(probe.functions()->glGetString(GL_RENDERER));
    probe.doneCurrent();
    return name;
}

}  // namespace

ViewportWidget::ViewportWidget(Session& session)
    : View(session, Scope::Viewport),
      surface_(new QWindow),
      pacer_(*surface_, {.draw = [this](double resolution) { draw(resolution); },
                         .isBusy = [this] { return workspace().tools.busy() || drag_ != Drag::None; },
                         .hasPointer = [this] { return hasPointer(); },
                         .cameraMoved = [this] { return workspace().view.camera() != drawnCamera_; }}),
      walkControls_(session.workspace(), *surface_),
      dialogue_(new DialogueBox(*this, session.workspace())) {
    Renderer::prepare(*surface_);
    setFocusPolicy(Qt::ClickFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(QWidget::createWindowContainer(surface_), 1);
    layout->addWidget(dialogue_);
    surface_->installEventFilter(this);
    new HoverCard(*this, workspace());
    walkTimer_.setInterval(15);
    walkTimer_.callOnTimeout(this, [this] {
        walkControls_.advance();
        dialogue_->refresh();
    });
    playClock_.start();
    observe(this, {&workspace().document.replaced}, [this] { pacer_.hurry(); });
    observe(this, {&workspace().play.walkChanged}, [this] {
        if (!workspace().play.walk()) walkControls_.reset();
        if (workspace().play.walking() && !walkTimer_.isActive() && hasPointer()) walkControls_.captureMouse(true);
        workspace().play.walk() ? walkTimer_.start() : walkTimer_.stop();
        dialogue_->refresh();
    });
    observe(this, {&workspace().tools.toolChanged},
            [this] { surface_->setCursor(workspace().tools.isSelecting() ? Qt::ArrowCursor : Qt::CrossCursor); });
    observe(this,
            {&workspace().view.sceneChanged, &workspace().view.assetsChanged, &workspace().view.cameraChanged,
             &workspace().view.debugChanged, &workspace().document.selectionChanged, &workspace().document.hoverChanged,
             &workspace().tools.toolChanged, &workspace().tools.overlayChanged, &workspace().settings.changed,
             &workspace().play.collisionChanged, &workspace().play.walkChanged, &workspace().play.walkFollowed,
             &workspace().play.walkAdvanced, &workspace().light.changed},
            [this] { pacer_.request(); });
}

ViewportWidget::~ViewportWidget() { surface_->removeEventFilter(this); }

void ViewportWidget::setFullBright(bool on) {
    fullBright_ = on;
    pacer_.request();
}

void ViewportWidget::setPlaying(bool on) {
    on ? playClock_.start() : playClock_.invalidate();
    pacer_.request();
}

bool ViewportWidget::canDraw() {
    if (canDraw_) return *canDraw_;
    const std::optional<QString> renderer = rendererFor(*surface_);
    pacer_.inSoftware = renderer && (renderer->contains("llvmpipe") || renderer->contains("softpipe"));
    if (!renderer) {
        auto* excuse = new QLabel(
            tr("The 3D view needs OpenGL 3.3, which this display does not offer. The plan works without it."));
        excuse->setAlignment(Qt::AlignCenter);
        excuse->setWordWrap(true);
        layout()->itemAt(0)->widget()->hide();
        layout()->addWidget(excuse);
    }
    return canDraw_.emplace(renderer.has_value());
}

void ViewportWidget::fitCamera() {
    Camera camera = workspace().view.camera();
    camera.aspect = static_cast<double>(std::max(1, surface_->width())) / std::max(1, surface_->height());
    workspace().view.setCamera(camera);
}

void ViewportWidget::draw(double resolution) {
    if (!surface_->isExposed() || !canDraw()) return;
    fly();
    fitCamera();
    if (flightKeys_.isEmpty()) pacer_.withdraw();
    if (!presenter_) presenter_ = std::make_unique<ScenePresenter>(workspace(), *surface_);
    workspace().light.start();
    QElapsedTimer clock;
    clock.start();
    const bool animated = presenter_->draw(
        {fullBright_, playing() ? static_cast<double>(playClock_.elapsed()) / 1000 : 0,
         clock.msecsSinceReference() * 35 / 1000, pointerThrough({}).pixel, pacer_.inSoftware ? 1 : 2.5, resolution});
    drawnCamera_ = workspace().view.camera();
    const std::optional<int> tics = presenter_->ticsToNextTexture();
    pacer_.drew(clock.elapsed(), animated && playing(), tics ? std::optional<qint64>(*tics * 1000 / 35) : std::nullopt);
}

void ViewportWidget::fly() {
    if (flightKeys_.isEmpty()) return;
    constexpr double kUnitsPerSecond = 400;
    const double seconds = std::min(0.25, static_cast<double>(flightClock_.restart()) / 1000);
    const auto axis = [&](int more, int less) {
        return static_cast<double>(flightKeys_.contains(more) - flightKeys_.contains(less));
    };
    Camera camera = workspace().view.camera();
    const Vector3 heading = camera.forward() * axis(Qt::Key_W, Qt::Key_S) +
                            camera.right() * axis(Qt::Key_D, Qt::Key_A) + Vector3::UnitZ() * axis(Qt::Key_E, Qt::Key_Q);
    // High over a landscape, a walking pace would seem to stand still.
    const double altitude = workspace().document.committed().level().terrains.empty()
                                ? 0
                                : camera.position.z() - groundAt(workspace().view.scene(), planPoint(camera.position));
    camera.position += heading * seconds * std::max(kUnitsPerSecond, altitude) * (hurrying_ ? 4 : 1);
    workspace().view.setCamera(camera);
    pacer_.request();
}

bool ViewportWidget::takeHeldKey(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    const int axis = event.key() - Qt::Key_X;
    const bool isCommand = down && event.modifiers() != Qt::NoModifier && drag_ != Drag::Tool;
    if ((event.key() != Qt::Key_S && (axis < 0 || axis > 2)) || isCommand) return false;
    if (event.isAutoRepeat()) return true;
    if (event.key() == Qt::Key_S) {
        held().scale = down;
    } else if (down || held().axis == axis) {
        held().axis = down ? std::optional(axis) : std::nullopt;
    }
    if (hasPointer()) workspace().tools.move(pointerAt(lastPosition_, event.modifiers()));
    return true;
}

bool ViewportWidget::takeKey(const QKeyEvent& event) {
    static const QSet<int> flight{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E};
    const bool down = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Shift) hurrying_ = down;
    if (workspace().play.walking() && dialogue_->takeKey(event)) {
        if (dialogue_->isTyping()) walkControls_.letGo();
        return true;
    }
    if (workspace().play.walking() && down && event.key() == Qt::Key_Escape) {
        workspace().play.setWalking(/*on=*/false);
        return true;
    }
    if (workspace().play.walking()) return walkControls_.takeKey(event);
    if (drag_ != Drag::Look && takeHeldKey(event)) return true;
    // A key that is still down when the button comes up must not start to act as a command.
    if (flight.contains(event.key()) && drag_ != Drag::Look && event.isAutoRepeat()) return true;
    if (drag_ != Drag::Look || !flight.contains(event.key())) return View::takeKey(event);
    if (event.isAutoRepeat()) return true;
    fly();
    flightClock_.start();
    dragged_ = true;
    if (down) {
        flightKeys_.insert(event.key());
    } else {
        flightKeys_.remove(event.key());
    }
    pacer_.request();
    return true;
}

QString ViewportWidget::hint() const {
    if (workspace().play.paused()) return tr("Paused · P: go on · .: one tic · Tab: free the mouse · Esc: stop");
    if (workspace().play.walking() && workspace().play.walk()->game().world().cast.hasFights())
        return tr("W A S D: walk · click: fire · E: use · 1 to 9: weapon · P: pause · Tab: free the mouse · Esc: stop");
    if (workspace().play.walking())
        return tr("W A S D: walk · E or click: use · /: command · Space: jump · Tab: free the mouse · Esc: stop");
    if (drag_ == Drag::Look) return tr("W A S D: fly · E, Q: up, down · Shift: faster");
    if (!toolHint().isEmpty()) return toolHint();
    const std::optional<Item>& hover = session().document().hover();
    if (hover && workspace().document.selection().covers(*hover) &&
        !workspace().document.committed().level().isOpenGround(hover->sector()) &&
        !flatsOf(workspace().document.committed().level(), {*hover}, FlatKind::Floor).empty()) {
        return workspace().tools.overlay().handles.empty()
                   ? tr("Wheel: height · Ctrl+wheel: light")
                   : tr("Drag or wheel: height · blue handle: slope · Ctrl+wheel: light");
    }
    if (hover && hover->object())
        return tr("Drag: slide · hold X, Y, Z: one axis · S+drag: scale · right drag: turn · F: drop");
    if (hover && hover->flat())
        return tr("Shift+wheel: height · Ctrl+wheel: light · drag: select with a box · hold right: look and fly");
    return tr("Drag: move · hold right: look and fly · Shift+drag: orbit · middle drag: pan");
}

int ViewportWidget::pictureHeight() const {
    return std::max(1, height() - (dialogue_->isVisible() ? dialogue_->height() : 0));
}

QPointF ViewportWidget::positionOf(const Vector3& point) const {
    const Eigen::Vector4d clip =
        workspace().view.camera().viewProjection() * Eigen::Vector4d(point.x(), point.y(), point.z(), 1);
    return {(1 + clip.x() / clip.w()) * width() / 2, (1 - clip.y() / clip.w()) * pictureHeight() / 2};
}

Pointer ViewportWidget::pointerThrough(QPointF position) const {
    const Camera& camera = workspace().view.camera();
    return {.ray = camera.rayThrough(2 * position.x() / width() - 1, 1 - 2 * position.y() / pictureHeight()),
            .inPlan = false,
            .pixel = 2 * camera.halfWidth() / width()};
}

Vector3 ViewportWidget::pivotAt(QPointF position) const {
    const Ray ray = pointerThrough(position).ray;
    if (const std::optional<Hit> hit = pick(workspace().view.scene(), ray)) return ray.at(hit->distance);
    const double open = std::max(512.0, 2 * std::abs(ray.origin.z()));
    return ray.at(std::min(open, ray.toPlane(Plane::level(0)).value_or(open)));
}

void ViewportWidget::press(const QMouseEvent& event) {
    setHasPointer(true);
    if (QWidget* focus = QApplication::focusWidget()) focus->clearFocus();
    const Qt::MouseButton button = event.button();
    if (drag_ != Drag::None) {
        if (drag_ == Drag::Tool && button == Qt::RightButton) workspace().tools.cancel();
        return;
    }
    lastPosition_ = event.position();
    pressed_ = pointerAt(lastPosition_, event.modifiers());
    dragButton_ = button;
    dragged_ = false;
    pivot_ = pivotAt(lastPosition_);
    const Pointer grabbed = aimed(workspace(), pressed_);
    const bool onChosenObject = !workspace().tools.busy() && grabbed.item && grabbed.item->object() &&
                                workspace().document.selection().covers(*grabbed.item);
    if (button == Qt::RightButton && onChosenObject) {
        drag_ = Drag::Tool;
        workspace().tools.move(pressed_);
        workspace().tools.begin(spinGesture(workspace(), grabbed));
    } else if (button == Qt::RightButton) {
        drag_ = Drag::Look;
        surface_->setCursor(Qt::BlankCursor);
        workspace().tools.leave();
    } else if (button == Qt::MiddleButton || (button == Qt::LeftButton && spaceHeld())) {
        drag_ = Drag::Pan;
    } else if (button == Qt::LeftButton && pressed_.modifiers.shift && workspace().tools.isSelecting() &&
               !workspace().tools.busy()) {
        drag_ = Drag::Orbit;
    } else if (button == Qt::LeftButton) {
        drag_ = Drag::Tool;
        workspace().tools.press(pressed_);
    }
    if (onHintChanged) onHintChanged();
}

void ViewportWidget::look(const QMouseEvent& event, QPointF step) {
    // The jump that brings the pointer back from the edge is no turn.
    if (step.manhattanLength() > std::min(width(), height()) * 0.45 && std::exchange(warped_, false)) return;
    Camera camera = workspace().view.camera();
    camera.turn(-step.x() * kDegreesPerPixel, -step.y() * kDegreesPerPixel);
    workspace().view.setCamera(camera);
    if (warped_ || rect().contains(event.position().toPoint())) return;
    warped_ = true;
    QCursor::setPos(mapToGlobal(rect().center()));
}

void ViewportWidget::move(const QMouseEvent& event) {
    const bool entering = !hasPointer();
    setHasPointer(true);
    const QPointF step = event.position() - std::exchange(lastPosition_, event.position());
    const Pointer pointer = pointerAt(lastPosition_, event.modifiers());
    dragged_ |= pointer.hasLeft(pressed_);
    Camera camera = workspace().view.camera();
    if (drag_ == Drag::Look) {
        look(event, step);
    } else if (drag_ == Drag::Orbit) {
        camera.orbit(pivot_, -step.x() * kDegreesPerPixel * 1.5, -step.y() * kDegreesPerPixel * 1.5);
        workspace().view.setCamera(camera);
    } else if (drag_ == Drag::Pan && !dragged_) {
        return;
    } else if (drag_ == Drag::Pan || (spaceHeld() && !entering)) {
        const Vector3 pivot = drag_ == Drag::Pan ? pivot_ : pivotAt(lastPosition_);
        const double depth = std::max(32.0, camera.forward().dot(pivot - camera.position));
        camera.position += (camera.up() * step.y() - camera.right() * step.x()) * pointer.pixel * depth;
        workspace().view.setCamera(camera);
    } else {
        workspace().tools.move(pointer);
        // The gizmo lights up under the pointer.
        if (hasOnlyObjects(workspace().document.selection())) pacer_.request();
    }
}

void ViewportWidget::release(const QMouseEvent& event) {
    if (event.button() != dragButton_) return;
    fly();
    flightKeys_.clear();
    const Drag ended = std::exchange(drag_, Drag::None);
    const Pointer pointer = pointerAt(event.position(), event.modifiers());
    if (ended == Drag::Tool) workspace().tools.release(pointer);
    if (ended == Drag::Pan && event.button() == Qt::MiddleButton && !dragged_ && !workspace().tools.busy()) {
        workspace().tools.move(pointer);
        workspace().tools.perform([&] { return proposeTexturePaste(workspace(), pointer.modifiers.shift); });
    }
    if (ended == Drag::Look) {
        warped_ = false;
        surface_->setCursor(workspace().tools.isSelecting() ? Qt::ArrowCursor : Qt::CrossCursor);
        if (!dragged_) workspace().tools.confirm();
    }
    workspace().tools.move(pointer);
    if (onHintChanged) onHintChanged();
}

void ViewportWidget::abandonDrag() {
    const Drag ended = std::exchange(drag_, Drag::None);
    if (ended == Drag::None) return;
    flightKeys_.clear();
    warped_ = false;
    if (ended == Drag::Tool && workspace().tools.busy()) workspace().tools.cancel();
    surface_->setCursor(workspace().tools.isSelecting() ? Qt::ArrowCursor : Qt::CrossCursor);
    if (onHintChanged) onHintChanged();
}

void ViewportWidget::turnWheel(const QWheelEvent& event) {
    if (workspace().play.walking()) return;
    const Pointer pointer = aimed(workspace(), pointerAt(event.position(), event.modifiers()));
    if (pointer.modifiers.control && (workspace().tools.busy() || workspace().tools.tool().adjust) &&
        workspace().tools.adjust(notchesOf(event)))
        return;
    if (drag_ == Drag::None && wheel_.takes(workspace(), pointer)) return wheel_.turn(workspace(), notchesOf(event));
    Camera camera = workspace().view.camera();
    const double stride = std::max(24.0, 0.18 * (pivotAt(event.position()) - camera.position).norm());
    camera.position += pointer.ray.direction.normalized() * stride * event.angleDelta().y() / 120;
    workspace().view.setCamera(camera);
}

bool ViewportWidget::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (endsDrags(*event)) abandonDrag();
    if (event->type() == QEvent::Hide) walkControls_.captureMouse(false);
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        mouse && drag_ == Drag::None && walkControls_.takeMouse(*mouse)) {
        setHasPointer(true);
        return true;
    }
    switch (event->type()) {
        case QEvent::MouseButtonPress:
            press(dynamic_cast<QMouseEvent&>(*event));
            return true;
        case QEvent::MouseMove:
            move(dynamic_cast<QMouseEvent&>(*event));
            return true;
        case QEvent::MouseButtonRelease:
            release(dynamic_cast<QMouseEvent&>(*event));
            return true;
        case QEvent::Wheel:
            turnWheel(dynamic_cast<QWheelEvent&>(*event));
            return true;
        case QEvent::Leave:
            if (drag_ != Drag::None || walkControls_.hasMouse()) break;
            setHasPointer(false);
            walkControls_.letGo();
            break;
        case QEvent::Expose:
        case QEvent::Resize:
            if (surface_->isExposed() && !isWaiting()) fitCamera();
            pacer_.request();
            break;
        default:
            break;
    }
    return followDrag(*event);
}

}  // namespace merlon
