#include <QApplication>
#include <QDockWidget>
#include <QStatusBar>
#include <QToolButton>

#include "widgets/framework/preferences.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/inspector.h"
#include "widgets/panels/panel.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/welcome.h"

namespace merlon {
namespace {

/// A dock behind another's tab counts as visible, but lies outside the window.
bool isInSight(const QDockWidget* dock) {
    return dock->isVisible() && (dock->isFloating() || dock->geometry().right() > 0);
}

class DockBuilder {
public:
    explicit DockBuilder(Editor& editor) : editor_(editor) {}

    /// The spec's id is the dock's, and with "show-" before it the command's.
    QDockWidget* add(Actions::Spec spec, QWidget* content, Windows::DockGroup group, bool shown) {
        QDockWidget* dock = editor_.windows.addDock(spec.id, spec.text, content, group);
        if (!shown) dock->hide();
        spec.id.prepend("show-");
        editor_.actions.addToggle(
            spec, [dock] { return isInSight(dock); },
            [dock, group, &windows = editor_.windows, &actions = editor_.actions, sized = shown](bool on) mutable {
                // The key of a dock with a search goes to the search first, and only from there puts the dock away.
                const QWidget* search = dock->widget()->focusProxy();
                const bool searches = search && (on || (actions.focusAtKey() && *actions.focusAtKey() != search));
                dock->setVisible(on || searches);
                if (on) dock->raise();
                // Qt gives a dock that opens under another its least height, and one at the bottom half the plan.
                const bool isBottom = group == Windows::DockGroup::Bottom;
                const int percent = isBottom && dock->objectName() != "script" ? 24 : 36;
                if (on && (isBottom || (group == Windows::DockGroup::Lists && !windows.docked())) &&
                    !std::exchange(sized, true))
                    windows.planWindow().resizeDocks({dock}, {windows.planWindow().height() * percent / 100},
                                                     Qt::Vertical);
                if (!searches) return;
                dock->activateWindow();
                QApplication::setActiveWindow(dock->window());
                dock->widget()->setFocus(Qt::ShortcutFocusReason);
            });
        QObject::connect(dock, &QDockWidget::visibilityChanged, editor_.actions[spec.id], &QAction::setChecked);
        return dock;
    }

private:
    Editor& editor_;
};

/// A button in the status bar that counts the problems and shows them.
std::function<void(int, int)> problemCounter(Editor& editor) {
    auto* button = new QToolButton;
    button->setObjectName("problem-count");
    button->setFocusPolicy(Qt::NoFocus);
    editor.windows.planWindow().statusBar()->addPermanentWidget(button);
    QObject::connect(button, &QToolButton::clicked, button, [&editor] { editor.actions["show-problems"]->trigger(); });
    return [button](int errors, int warnings) {
        button->setText(errors + warnings == 0 ? Text::tr("No problems")
                                               : Text::tr("Problems: %1").arg(errors + warnings));
        const QColor colour = [&]() -> QColor {
            if (errors > 0) return theme().warning;
            return warnings > 0 ? theme().text : theme().dimText;
        }();
        button->setStyleSheet("padding: 0 4px; color: " + colour.name());
    };
}

}  // namespace

void addDocks(Editor& editor) {
    Session& session = editor.session;
    QMainWindow& window = editor.windows.planWindow();
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    DockBuilder docks(editor);
    using Group = Windows::DockGroup;
    QDockWidget* inspector =
        docks.add({"inspector", Text::tr("Inspector")}, new Inspector(session), Group::Inspector, /*shown=*/true);
    QDockWidget* textures =
        docks.add({"textures", Text::tr("Textures"), "F2"}, texturePanel(session), Group::Library, /*shown=*/true);
    QDockWidget* assets =
        docks.add({"assets", Text::tr("Assets"), "F6"}, assetPanel(session), Group::Library, /*shown=*/true);
    QDockWidget* prefabs =
        docks.add({"prefabs", Text::tr("Prefabs")}, prefabPanel(session), Group::Library, /*shown=*/true);
    QDockWidget* terrain = docks.add({"terrain", Text::tr("Terrain"), "F8"}, terrainPanel(session, editor.actions),
                                     Group::Library, /*shown=*/false);
    QDockWidget* welcome =
        docks.add({"welcome", Text::tr("Welcome")}, welcomePanel(editor), Group::Inspector, /*shown=*/false);
    docks.add({"layers", Text::tr("Layers"), {}, "layers"}, layersPanel(session), Group::Lists, /*shown=*/false);
    QDockWidget* project = docks.add({"project", Text::tr("Project"), "Ctrl+Shift+J"}, projectPanel(editor),
                                     Group::Lists, /*shown=*/false);
    observe(project, {&session.projectChanged}, [&editor, project, shownFor = std::string()]() mutable {
        const std::string& path = editor.session.projectPath();
        if (std::exchange(shownFor, path) == path) return;
        project->setVisible(!path.empty());
        project->raise();
    });
    docks.add({"outliner", Text::tr("Outliner"), "F7", "outliner"}, outlinerPanel(session), Group::Lists,
              /*shown=*/false);
    docks.add({"history", Text::tr("History"), "Ctrl+H", "history"}, historyPanel(session), Group::Lists,
              /*shown=*/false);
    docks.add({"statistics", Text::tr("Statistics"), "Shift+F4", "statistics"}, statisticsPanel(session), Group::Lists,
              /*shown=*/false);
    docks.add({"problems", Text::tr("Problems"), "F4", "problems"}, problemsPanel(session, problemCounter(editor)),
              Group::Bottom, /*shown=*/false);
    docks.add({"find", Text::tr("Find and Replace"), "F3; Ctrl+F", "find"}, findPanel(session), Group::Bottom,
              /*shown=*/false);
    const auto revealScript = [&editor] { showDock(editor, "script"); };
    docks.add({"script", Text::tr("Script"), "F10"}, scriptPanel(session, revealScript), Group::Bottom,
              /*shown=*/false);
    // A tab says what a dock is, so its title bar is only needed to move it by.
    static constexpr Preference<bool> kLoose{"layout/loose", false};
    const auto loosen = [=](bool loose) {
        kLoose.set(loose);
        for (QDockWidget* dock : {inspector, welcome, textures, assets, prefabs, terrain}) {
            delete dock->titleBarWidget();
            dock->setTitleBarWidget(loose ? nullptr : new QWidget);
        }
    };
    editor.actions.addToggle(
        {"loose-docks", Text::tr("Title Bars to Move Docks By")}, [] { return kLoose.get(); }, loosen);
    loosen(kLoose.get());

    // Once the work begins, the welcome makes way for the inspector.
    observe(welcome, {&session.document().replaced}, [welcome] { welcome->hide(); });
    observe(welcome, {&session.document().selectionChanged}, [welcome, &session] {
        if (!session.document().selection().empty()) welcome->hide();
    });
}

void showDock(Editor& editor, const QString& id) {
    if (QAction* show = editor.actions["show-" + id]; !show->isChecked()) show->trigger();
}

}  // namespace merlon
