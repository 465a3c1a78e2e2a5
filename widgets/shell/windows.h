#pragma once

#include <QMainWindow>
#include <functional>
#include <map>
#include <optional>

#include "widgets/framework/actions.h"
#include "widgets/framework/strings.h"

class QVBoxLayout;

namespace merlon {

class PlanWidget;
class ViewportWidget;

/// How the plan, the 3D view and the docks are laid out. At first all are in one window: the plan has its left part,
/// and the 3D view the top right, over the docks. The 3D view can have a window of its own instead. The layout is
/// remembered. The plan's window has the menus and docks, and closing it ends the editor.
class Windows : public QObject {
    MERLON_TRANSLATES(Windows)

public:
    Windows(Session& session, Actions& actions);
    ~Windows() override;

    [[nodiscard]] QMainWindow& planWindow() { return planWindow_; }
    [[nodiscard]] QMainWindow& viewportWindow() { return viewportWindow_; }
    [[nodiscard]] PlanWidget& plan() const { return *plan_; }
    [[nodiscard]] ViewportWidget& viewport() const { return *viewport_; }

    /// Shows the windows as they were last time, or else across the screen.
    void show();
    void resetLayout();

    /// Whether both views are in the plan's window.
    [[nodiscard]] bool docked() const { return docked_; }
    void setDocked(bool docked);
    /// Puts each view where the other was.
    void swap();

    /// What has been given the room for the moment. Going back to `Everything` restores the layout.
    enum class Focus : std::uint8_t { Everything, Views, Plan, Viewport };
    [[nodiscard]] Focus focus() const { return focus_; }
    void setFocus(Focus focus);

    /// The docks of a group are tabs of one another.
    enum class DockGroup : std::uint8_t { Inspector, Library, Lists, Bottom };
    QDockWidget* addDock(const QString& id, const QString& title, QWidget* content, DockGroup group);
    /// Every dock but the one that holds a view.
    [[nodiscard]] std::vector<QDockWidget*> docks() const;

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
    /// Puts the two views where `docked_` and `swapped_` say.
    void placeViews();
    /// Puts the docks where they are at first.
    void arrangeDocks();
    /// Spreads the window, or both, over the screen.
    void tile();
    void saveLayout() const;
    void updateTitles();

    Session& session_;
    QMainWindow planWindow_;
    QMainWindow viewportWindow_;
    /// Holds the smaller view while both are in one window.
    QDockWidget* side_;
    QVBoxLayout* column_ = nullptr;
    PlanWidget* plan_;
    ViewportWidget* viewport_;
    std::map<DockGroup, std::vector<QDockWidget*>> groups_;
    bool docked_ = true;
    /// The 3D view is the large one.
    bool swapped_ = false;

    /// What `setFocus` has changed.
    struct Unfocused {
        QByteArray docks;
        bool swapped;
        QMainWindow* maximised = nullptr;
    };
    Focus focus_ = Focus::Everything;
    std::optional<Unfocused> unfocused_;
};

}  // namespace merlon
