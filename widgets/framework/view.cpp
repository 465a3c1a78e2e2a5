#include "widgets/framework/view.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>

#include "core/editor/gestures/gestures.h"
#include "core/editor/gestures/object_gestures.h"
#include "widgets/framework/drops.h"
#include "widgets/framework/prefab_links.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/waiting.h"

namespace merlon {
namespace {

void land(Workspace& workspace) {
    workspace.tools.confirm();
    // The search that found it must not keep the keys.
    if (QWidget* focus = QApplication::focusWidget()) focus->clearFocus();
}

}  // namespace

bool View::takeKey(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    const int key = event.key();
    if (key == Qt::Key_Space) {
        if (!event.isAutoRepeat()) spaceHeld_ = down;
        return true;
    }
    if ((key == Qt::Key_Shift || key == Qt::Key_Control) && hasPointer_) {
        Pointer pointer = workspace().tools.pointer();
        (key == Qt::Key_Shift ? pointer.modifiers.shift : pointer.modifiers.control) = down;
        workspace().tools.move(pointer);
        return false;
    }
    if (!down || !workspace().tools.busy()) return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        workspace().tools.confirm();
        return true;
    }
    if (key == Qt::Key_Backspace) {
        workspace().tools.stepBack();
        return true;
    }
    const char typed = event.text().size() == 1 ? event.text()[0].toLatin1() : '\0';
    if (typed > 0 && workspace().tools.type(typed)) return true;
    return (typed == '+' || typed == '=' || typed == '-') && workspace().tools.adjust(typed == '-' ? -1 : 1);
}

Pointer View::pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    Pointer pointer = pointerThrough(position);
    pointer.column = position.x();
    pointer.row = position.y();
    pointer.modifiers = {modifiers.testFlag(Qt::ShiftModifier), modifiers.testFlag(Qt::ControlModifier), held_.axis,
                         held_.scale};
    return pointer;
}

void View::setHasPointer(bool inside) {
    if (std::exchange(hasPointer_, inside) == inside) return;
    if (inside && onEntered) onEntered();
    if (inside) return;
    spaceHeld_ = false;
    held_ = {};
    workspace().tools.leave();
}

int View::notchesOf(const QWheelEvent& event) {
    // Some platforms turn the wheel sideways while a modifier is held.
    wheelRemainder_ += event.angleDelta().y() + event.angleDelta().x();
    const int notches = wheelRemainder_ / QWheelEvent::DefaultDeltasPerStep;
    wheelRemainder_ %= QWheelEvent::DefaultDeltasPerStep;
    return notches;
}

QString View::toolHint() const { return qs(workspace().tools.hint()); }

bool View::endsDrags(const QEvent& event) {
    // A release can also be lost without notice, as to a screen lock. The next move then has no button.
    if (event.type() == QEvent::MouseMove) return dynamic_cast<const QMouseEvent&>(event).buttons() == Qt::NoButton;
    return event.type() == QEvent::Hide || event.type() == QEvent::WindowDeactivate;
}

bool View::event(QEvent* event) {
    if (endsDrags(*event)) abandonDrag();
    return followDrag(*event) || QWidget::event(event);
}

bool View::followDrag(QEvent& event) {
    if (event.type() == QEvent::DragLeave) {
        awaited_.reset();
        if (std::exchange(carrying_, false)) workspace().tools.putDown();
        return true;
    }
    if (event.type() != QEvent::DragEnter && event.type() != QEvent::DragMove && event.type() != QEvent::Drop)
        return false;
    auto& drag = static_cast<QDropEvent&>(event);
    const QMimeData& cargo = *drag.mimeData();
    const QString asset = assetIn(cargo);
    if (asset.isEmpty() && takeFileDrag(session_, drag)) return true;
    if (!carrying_ && cargo.hasFormat(kTextureMime)) {
        const Name texture(cargo.data(kTextureMime).toStdString());
        workspace().settings.setCurrentTexture(texture);
        workspace().tools.begin(paintGesture(workspace(), texture));
    } else if (!carrying_ && cargo.hasFormat(kPrefabMime)) {
        beginPrefab(session_, QString::fromUtf8(cargo.data(kPrefabMime)));
    } else if (!carrying_ && !asset.isEmpty()) {
        awaitAsset(asset, drag);
        drag.setDropAction(Qt::CopyAction);
        drag.accept();
        return true;
    } else if (!carrying_) {
        drag.ignore();
        return true;
    }
    carrying_ = event.type() != QEvent::Drop && workspace().tools.busy();
    drag.setDropAction(Qt::CopyAction);
    drag.accept();
    workspace().tools.move(pointerAt(drag.position(), drag.modifiers()));
    if (event.type() == QEvent::Drop) land(workspace());
    return true;
}

void View::awaitAsset(const QString& asset, const QDropEvent& drag) {
    const Object object = objectForAsset(asset, workspace().view.assets().definitions);
    const Pointer pointer = pointerAt(drag.position(), drag.modifiers());
    if (drag.type() == QEvent::Drop) {
        awaited_.reset();
        // The program that it came from waits until this event has been handled.
        return soon(this, [this, object, pointer] {
            session_.preload(object);
            workspace().tools.begin(placeGesture(workspace(), object));
            workspace().tools.move(pointer);
            land(workspace());
        });
    }
    if (std::exchange(awaited_, pointer) && drag.type() != QEvent::DragEnter) return;
    session_.prefetch(object, [this, alive = QPointer(this), object] {
        if (!alive || !awaited_) return;
        workspace().tools.begin(placeGesture(workspace(), object));
        workspace().tools.move(*std::exchange(awaited_, std::nullopt));
        carrying_ = workspace().tools.busy();
    });
}

}  // namespace merlon
