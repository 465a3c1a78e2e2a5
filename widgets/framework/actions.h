#pragma once

#include <QAction>
#include <functional>
#include <optional>
#include <vector>

#include "widgets/framework/view.h"

namespace merlon {

/// Every command of the editor, and the keys that run them.
///
/// Keys do not go through Qt's shortcuts, which follow the keyboard focus. They belong to the view under the
/// pointer, whichever window is active, except while text is being typed or a dialog or menu is open.
class Actions : public QObject {
public:
    struct Spec {
        /// Stays the same between releases: key bindings are saved under it.
        QString id;
        QString text;
        /// Alternatives are parted by "; ".
        QString keys;
        QString icon;
        Scope scope = Scope::Everywhere;
    };
    struct Entry {
        Spec spec;
        QAction* action;
    };

    Actions();

    QAction* add(const Spec& spec, std::function<void()> run);
    /// `isOn` is asked again at each `refresh`.
    QAction* addToggle(const Spec& spec, std::function<bool()> isOn, std::function<void(bool)> set);
    void refresh();

    /// The action must exist.
    [[nodiscard]] QAction* operator[](const QString& id) const;
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

    /// Its first key as the user would type it; empty when it has none.
    [[nodiscard]] QString keyOf(const QString& id) const {
        return (*this)[id]->shortcut().toString(QKeySequence::NativeText);
    }
    /// Gives the action other keys, and remembers them.
    void rebind(const QString& id, const QList<QKeySequence>& keys);

    /// While a key runs a command: the widget that had the focus then, which may be none. Otherwise nothing.
    [[nodiscard]] const std::optional<QPointer<QWidget>>& focusAtKey() const { return focusAtKey_; }

    void addView(View* view);
    /// The view under the pointer, or the last that was.
    [[nodiscard]] View* currentView() const { return current_; }
    std::function<void()> onViewChanged;
    /// Called when the pointer comes to rest on a command's menu item or button.
    std::function<void(const QAction*)> onHovered;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Takes the keys from a field when the user clicks elsewhere, or presses a command's letter in a number field.
    void freeKeys(QObject* watched, const QEvent& event);
    [[nodiscard]] QAction* actionFor(const QKeyEvent& event) const;

    std::vector<Entry> entries_;
    std::vector<std::pair<QAction*, std::function<bool()>>> toggles_;
    QPointer<View> current_;
    std::optional<QPointer<QWidget>> focusAtKey_;
};

}  // namespace merlon
