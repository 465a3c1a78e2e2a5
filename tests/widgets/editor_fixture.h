#pragma once

#include <gmock/gmock.h>

#include <QMessageBox>
#include <QMimeData>
#include <QWindow>

#include "tests/support/levels.h"
#include "widgets/shell/editor.h"

namespace merlon {

/// The whole editor on a real display. Input goes in where the window system's would, and pictures are read back
/// from the screen.
class InTheEditor : public testing::Test {
protected:
    /// A place in one of the windows.
    struct Place {
        QWindow* window;
        QPoint position;
    };

    void SetUp() override;
    /// Closes any editor that is open without asking, and starts another on this file.
    void start(const std::string& path);
    void startWith(const Topology& topology);

    [[nodiscard]] Place plan(double x, double y) const;
    [[nodiscard]] Place space(const Vector3& point) const;
    [[nodiscard]] static Place on(const QWidget* widget);

    void moveTo(const Place& place);
    void press(const Place& place, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void release(const Place& place, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void click(const Place& place, Qt::KeyboardModifiers modifiers = {});
    void drag(const Place& from, const Place& to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {});
    void turnWheel(const Place& place, int notches, Qt::KeyboardModifiers modifiers = {});
    /// Such as "Ctrl+Z". It goes to the active window.
    void key(const QString& chord);
    void type(const QString& text);
    /// Clicks the inspector's field, types, and presses Enter.
    void fillIn(const QString& field, const QString& text);
    /// A row of a list, or a cell of a table.
    Place row(const QString& list, int number, int column = 0);
    /// Through the palette.
    void run(const QString& command);
    /// What the window system sends while something is dragged to that place, and dropped if asked.
    static void dragIn(QObject* target, QPoint place, const QMimeData& cargo, bool drop);

    /// Presses this button in the next message box, and keeps the box's text in `asked`.
    void willAnswer(QMessageBox::StandardButton button);

    /// Calls `fill` with the next dialog that opens, which it must close.
    void willFill(std::function<void(QDialog&)> fill);
    /// Waits until everything has been drawn.
    void settle();
    [[nodiscard]] QImage picture(const QWidget& view);
    /// The share of pixels that differ clearly.
    [[nodiscard]] static double difference(const QImage& a, const QImage& b);

    [[nodiscard]] Workspace& workspace() const { return editor->session.workspace(); }
    [[nodiscard]] const Topology& shown() const { return workspace().document.shown(); }
    [[nodiscard]] PlanWidget& planView() const { return editor->windows.plan(); }
    [[nodiscard]] ViewportWidget& viewport() const { return editor->windows.viewport(); }
    template <class Widget>
    [[nodiscard]] Widget* named(const QString& name) const {
        auto* widget = editor->windows.planWindow().findChild<Widget*>(name);
        if (!widget) throw std::runtime_error("there is no widget called " + name.toStdString());
        return widget;
    }

    Scratch scratch;
    std::unique_ptr<Editor> editor;
    std::string asked;
    /// Clicks, drags, turns of the wheel and key chords so far.
    int inputs = 0;
};

}  // namespace merlon
