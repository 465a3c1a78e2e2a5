#include "widgets/framework/actions.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTextBrowser>

#include "widgets/framework/fields.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

void bind(QAction* action, QList<QKeySequence> keys) {
    keys.removeAll(QKeySequence());
    action->setShortcuts(keys);
    const QString name = action->iconText();
    action->setToolTip(keys.isEmpty() ? name : name + "  (" + keys[0].toString(QKeySequence::NativeText) + ")");
}

/// Whether the widget with the focus has a better claim to the key than the editor's commands.
bool focusWants(const QKeyEvent& event) {
    const QWidget* focus = QApplication::focusWidget();
    if (!focus) return false;
    if (qobject_cast<const QMenuBar*>(focus) || qobject_cast<const QTextBrowser*>(focus)) return true;
    const int key = event.key();
    if (focus->testAttribute(Qt::WA_InputMethodEnabled) && !qobject_cast<const QAbstractItemView*>(focus)) {
        static const QList<int> editing{Qt::Key_A, Qt::Key_C, Qt::Key_V, Qt::Key_X, Qt::Key_Z, Qt::Key_Y};
        const bool command =
            event.modifiers() == Qt::ControlModifier || event.modifiers() == (Qt::ControlModifier | Qt::ShiftModifier);
        // A field with no typing to take back leaves undo and redo to the level.
        const auto* line = qobject_cast<const QLineEdit*>(focus);
        const bool history = command && (key == Qt::Key_Z || key == Qt::Key_Y);
        if (history && line && !line->isUndoAvailable() && !line->isRedoAvailable()) return false;
        return !(key >= Qt::Key_F1 && key <= Qt::Key_F12) && !(command && key <= Qt::Key_Z && !editing.contains(key));
    }
    const bool navigates =
        (key >= Qt::Key_Home && key <= Qt::Key_PageDown) || key == Qt::Key_Return || key == Qt::Key_Space;
    return navigates && focus->underMouse() && !dynamic_cast<const View*>(focus);
}

bool takesNumbers(const QWidget* field) {
    return dynamic_cast<const NumberField*>(field) || qobject_cast<const QAbstractSpinBox*>(field);
}

}  // namespace

Actions::Actions() { qApp->installEventFilter(this); }

QAction* Actions::add(const Spec& spec, std::function<void()> run) {
    auto* action = new QAction(icon(spec.icon), spec.text, this);
    action->setObjectName(spec.id);
    // The shortcut is there to be shown in menus; with this context Qt never fires it.
    action->setShortcutContext(Qt::WidgetShortcut);
    bind(action, QKeySequence::listFromString(QSettings().value("keys/" + spec.id, spec.keys).toString()));

    connect(action, &QAction::triggered, this, [this, run = std::move(run), saves = spec.id == "save"] {
        // A value or script that is being typed takes effect first, so that Save saves it.
        const QPointer script = qobject_cast<QPlainTextEdit*>(QApplication::focusWidget());
        if (script || qobject_cast<QLineEdit*>(QApplication::focusWidget())) QApplication::focusWidget()->clearFocus();
        run();
        if (script && saves) script->setFocus();
        refresh();
    });
    connect(action, &QAction::hovered, this, [this, action] {
        if (onHovered) onHovered(action);
    });
    entries_.push_back({spec, action});
    return action;
}

QAction* Actions::addToggle(const Spec& spec, std::function<bool()> isOn, std::function<void(bool)> set) {
    QAction* action = add(spec, [isOn, set = std::move(set)] { set(!isOn()); });
    action->setCheckable(true);
    action->setChecked(isOn());
    toggles_.emplace_back(action, std::move(isOn));
    return action;
}

void Actions::refresh() {
    for (const auto& [action, isOn] : toggles_) action->setChecked(isOn());
}

QAction* Actions::operator[](const QString& id) const {
    auto* action = findChild<QAction*>(id);
    if (!action) qFatal("There is no action called %s", qPrintable(id));
    return action;
}

void Actions::rebind(const QString& id, const QList<QKeySequence>& keys) {
    bind((*this)[id], keys);
    const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& e) { return e.spec.id == id; });
    if (QKeySequence::listToString(keys) == entry->spec.keys) {
        QSettings().remove("keys/" + id);
    } else {
        QSettings().setValue("keys/" + id, QKeySequence::listToString(keys));
    }
}

void Actions::addView(View* view) {
    if (!current_) current_ = view;
    view->onEntered = [this, view] {
        current_ = view;
        if (onViewChanged) onViewChanged();
    };
}

QAction* Actions::actionFor(const QKeyEvent& event) const {
    Qt::KeyboardModifiers modifiers = event.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier);
    // Whether a symbol such as [ needs Shift depends on the keyboard.
    const int key = event.key();
    if (key < Qt::Key_Escape && !QChar::isLetter(static_cast<char32_t>(key))) modifiers &= ~Qt::ShiftModifier;
    const QKeySequence pressed(QKeyCombination(modifiers, static_cast<Qt::Key>(key)));
    QAction* general = nullptr;
    for (const auto& [spec, action] : entries_) {
        if (!action->isVisible() || !action->shortcuts().contains(pressed)) continue;
        if (current_ && spec.scope == current_->scope()) return action;
        if (spec.scope == Scope::Everywhere) general = action;
    }
    return general;
}

void Actions::freeKeys(QObject* watched, const QEvent& event) {
    const QEvent::Type type = event.type();
    if (type != QEvent::MouseButtonPress && type != QEvent::KeyPress) return;
    QWidget* field = QApplication::focusWidget();
    const bool isField = qobject_cast<QLineEdit*>(field) || qobject_cast<QAbstractSpinBox*>(field);
    if (!isField || QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
        qobject_cast<QDialog*>(field->window()))
        return;
    if (type == QEvent::MouseButtonPress) {
        // Lists and buttons never take the focus, so a click on one would leave it in the field.
        const auto* widget = qobject_cast<const QWidget*>(watched);
        if (widget && widget != field && !field->isAncestorOf(widget) && !widget->isAncestorOf(field))
            field->clearFocus();
    } else {
        const auto& key = static_cast<const QKeyEvent&>(event);
        const bool isLetter =
            key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z && !key.modifiers().testFlag(Qt::ControlModifier);
        if (isLetter && takesNumbers(field) && current_ && current_->hasPointer()) field->clearFocus();
    }
}

bool Actions::eventFilter(QObject* watched, QEvent* event) {
    freeKeys(watched, *event);
    const bool down = event->type() == QEvent::KeyPress;
    // A key reaches its window first and its widget afterwards; once is enough.
    if ((!down && event->type() != QEvent::KeyRelease) || !watched->isWindowType()) return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (down && (QApplication::activeModalWidget() || QApplication::activePopupWidget() || focusWants(key)))
        return false;
    if (current_ && current_->takeKey(key)) return down;
    QAction* action = down ? actionFor(key) : nullptr;
    if (!action) return false;
    const QScopedValueRollback keyed(focusAtKey_, std::optional<QPointer<QWidget>>(QApplication::focusWidget()));
    action->trigger();
    return true;
}

}  // namespace merlon
