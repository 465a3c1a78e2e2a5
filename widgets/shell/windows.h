#pragma once

#include <QMainWindow>
#include <functional>

#include "widgets/framework/actions.h"
#include "widgets/framework/strings.h"

class QSplitter;
class QVBoxLayout;

namespace merlon {

class PlanWidget;
class ViewportWidget;

/// The two top-level windows, and how the plan and the 3D view are laid out in them. The layout is remembered.
/// The plan's window has the menus and docks, and closing it ends the editor.
class Windows : public QObject {
    MERLON_TRANSLATES(Windows)

public:
    Windows(Session& session, Actions& actions);
    ~Windows() override;

    [[nodiscard]] QMainWindow& planWindow() { return planWindow_; }
    [[nodiscard]] QMainWindow& viewportWindow() { return viewportWindow_; }
    [[nodiscard]] PlanWidget& plan() const { return *plan_; }
    [[nodiscard]] ViewportWidget& viewport() const { return *viewport_; }

    /// Shows the windows as they were last time, or else side by side across the screen.
    void show();
    void resetLayout();

    /// Whether both views are in the plan's window.
    [[nodiscard]] bool docked() const;
    void setDocked(bool docked);
    /// Puts each view where the other was.
    void swap();

    QDockWidget* addDock(const QString& id, const QString& title, QWidget* content, Qt::DockWidgetArea area);

    struct Choice {
        QString id;
        QString text;
        /// Returns whether the matter is settled.
        std::function<bool()> run;
    };
    /// Puts a question above the plan, where it waits without stopping the work. Deleting the widget withdraws it.
    QWidget* showBanner(const QString& text, const std::vector<Choice>& choices);

    /// The keys worth knowing just now in a view, for the status bars.
    std::function<QString(Scope)> keyHints;
    /// Called when the views have been docked or parted.
    std::function<void()> onRearranged;
    /// Asked before the editor closes.
    std::function<bool()> mayClose;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void tile(bool planOnRight = false);
    void saveLayout() const;
    void updateTitles();

    Session& session_;
    QMainWindow planWindow_;
    QMainWindow viewportWindow_;
    QSplitter* splitter_;
    QVBoxLayout* column_ = nullptr;
    PlanWidget* plan_;
    ViewportWidget* viewport_;
    QByteArray initialDocks_;
};

}  // namespace merlon
