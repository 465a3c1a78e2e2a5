#include "widgets/common/view.h"

#include "widgets/common/strings.h"

namespace merlon {
namespace {

struct Text {
    MERLON_TRANSLATES(View)
};

}  // namespace

bool View::takeKey(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    const int key = event.key();
    if (key == Qt::Key_Space) {
        if (!event.isAutoRepeat()) spaceHeld_ = down;
        return true;
    }
    if ((key == Qt::Key_Shift || key == Qt::Key_Control) && hasPointer_) {
        Pointer pointer = bench().pointer();
        (key == Qt::Key_Shift ? pointer.modifiers.shift : pointer.modifiers.control) = down;
        bench().move(pointer);
        return false;
    }
    if (!down || !bench().busy()) return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        bench().confirm();
        return true;
    }
    if (key == Qt::Key_Backspace) {
        bench().stepBack();
        return true;
    }
    const char typed = event.text().size() == 1 ? event.text()[0].toLatin1() : '\0';
    if (typed > 0 && bench().type(typed)) return true;
    return (typed == '+' || typed == '=' || typed == '-') && bench().adjust(typed == '-' ? -1 : 1);
}

Pointer View::pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    Pointer pointer = pointerThrough(position);
    pointer.column = position.x();
    pointer.row = position.y();
    pointer.modifiers = {modifiers.testFlag(Qt::ShiftModifier), modifiers.testFlag(Qt::ControlModifier)};
    return pointer;
}

void View::setHasPointer(bool inside) {
    if (std::exchange(hasPointer_, inside) == inside) return;
    if (inside && onEntered) onEntered();
    if (inside) return;
    spaceHeld_ = false;
    bench().leave();
}

int View::notchesOf(const QWheelEvent& event) {
    // Some platforms turn the wheel sideways while a modifier is held.
    wheelRemainder_ += event.angleDelta().y() + event.angleDelta().x();
    const int notches = wheelRemainder_ / QWheelEvent::DefaultDeltasPerStep;
    wheelRemainder_ %= QWheelEvent::DefaultDeltasPerStep;
    return notches;
}

QString View::toolHint() const {
    const bool busy = bench().busy();
    switch (bench().tool()) {
        case Tool::Draw:
            return busy ? Text::tr(
                              "Click: next corner · Enter or right click: end · Backspace: take back · type 128<45 · "
                              "Shift: straight")
                        : Text::tr("Click the first corner · Ctrl: no snapping · Esc: back to selecting");
        case Tool::Rectangle:
            return Text::tr("Drag from corner to corner · Shift: square · Ctrl: no snapping · Esc: cancel");
        case Tool::Thing:
            return Text::tr("Click to place a thing · drag to turn it · Esc: cancel");
        case Tool::Select:
            break;
    }
    return busy ? Text::tr("Shift: straight · Ctrl: no snapping · Esc: cancel") : QString();
}

}  // namespace merlon
