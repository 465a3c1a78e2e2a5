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
    explicit DockBuilder(Editor& editor) : editor_(editor), window_(editor.windows.planWindow()) {}

    /// The spec's id is the dock's, and with "show-" before it the command's.
    QDockWidget* add(Actions::Spec spec, QWidget* content, Qt::DockWidgetArea area, QDockWidget* behind, bool shown) {
        QDockWidget* dock = editor_.windows.addDock(spec.id, spec.text, content, area);
        if (behind) window_.tabifyDockWidget(behind, dock);
        if (!shown) dock->hide();
        spec.id.prepend("show-");
        editor_.actions.addToggle(
            spec, [dock] { return isInSight(dock); },
            [dock, &window = window_, sized = shown](bool on) mutable {
                // The key of a dock with a search goes to the search first, and only from there puts the dock away.
                const bool searches = dock->widget()->focusProxy() && (on || !dock->widget()->hasFocus());
                dock->setVisible(on || searches);
                if (on) dock->raise();
                // Qt gives a dock that opens under another no more than its least height.
                const int room = window.height() * 2 / 5;
                const bool wantsRoom =
                    window.dockWidgetArea(dock) == Qt::RightDockWidgetArea || dock->objectName() == "script";
                if (on && wantsRoom && !std::exchange(sized, true)) {
                    window.resizeDocks({dock}, {room}, Qt::Vertical);
                }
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
    QMainWindow& window_;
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
    const Qt::DockWidgetArea right = Qt::RightDockWidgetArea;
    QDockWidget* inspector =
        docks.add({"inspector", Text::tr("Inspector")}, new Inspector(session), right, nullptr, /*shown=*/true);
    QDockWidget* textures =
        docks.add({"textures", Text::tr("Textures"), "F2"}, texturePanel(session), right, inspector, /*shown=*/true);
    QDockWidget* assets =
        docks.add({"assets", Text::tr("Assets"), "F6"}, assetPanel(session), right, inspector, /*shown=*/true);
    QDockWidget* prefabs =
        docks.add({"prefabs", Text::tr("Prefabs")}, prefabPanel(session), right, inspector, /*shown=*/true);
    QDockWidget* terrain = docks.add({"terrain", Text::tr("Terrain"), "F8"}, terrainPanel(session, editor.actions),
                                     right, inspector, /*shown=*/false);
    QDockWidget* welcome =
        docks.add({"welcome", Text::tr("Welcome")}, welcomePanel(editor), right, nullptr, /*shown=*/false);
    QDockWidget* layers =
        docks.add({"layers", Text::tr("Layers"), {}, "layers"}, layersPanel(session), right, nullptr, /*shown=*/false);
    QDockWidget* project = docks.add({"project", Text::tr("Project"), "Ctrl+Shift+J"}, projectPanel(editor), right,
                                     layers, /*shown=*/false);
    observe(project, {&session.projectChanged}, [&editor, project, shownFor = std::string()]() mutable {
        const std::string& path = editor.session.projectPath();
        if (std::exchange(shownFor, path) == path) return;
        project->setVisible(!path.empty());
        project->raise();
    });
    docks.add({"outliner", Text::tr("Outliner"), "F7", "outliner"}, outlinerPanel(session), right, layers,
              /*shown=*/false);
    docks.add({"history", Text::tr("History"), "Ctrl+H", "history"}, historyPanel(session), right, layers,
              /*shown=*/false);
    docks.add({"statistics", Text::tr("Statistics"), "Shift+F4", "statistics"}, statisticsPanel(session), right, layers,
              /*shown=*/false);
    QDockWidget* problems =
        docks.add({"problems", Text::tr("Problems"), "F4", "problems"}, problemsPanel(session, problemCounter(editor)),
                  Qt::BottomDockWidgetArea, nullptr, /*shown=*/false);
    docks.add({"find", Text::tr("Find and Replace"), "F3; Ctrl+F", "find"}, findPanel(session),
              Qt::BottomDockWidgetArea, problems, /*shown=*/false);
    const auto revealScript = [&editor] { showDock(editor, "script"); };
    docks.add({"script", Text::tr("Script"), "F10"}, scriptPanel(session, revealScript), Qt::BottomDockWidgetArea,
              problems, /*shown=*/false);
    inspector->raise();
    // A fifth tab needs more room than the others leave.
    QObject::connect(terrain->toggleViewAction(), &QAction::toggled, terrain,
                     [&window, terrain, inspector](bool shown) {
                         const int wanted = inspector->widget()->sizeHint().width() +
                                            terrain->fontMetrics().horizontalAdvance(terrain->windowTitle()) + 20;
                         if (shown && inspector->width() < wanted)
                             window.resizeDocks({inspector}, {wanted}, Qt::Horizontal);
                     });
    window.resizeDocks({inspector}, {inspector->widget()->sizeHint().width()}, Qt::Horizontal);

    // A tab says what a dock is, so its title bar is only needed to move it by.
    static constexpr Preference<bool> kLoose{"layout/loose", false};
    const auto loosen = [=](bool loose) {
        kLoose.set(loose);
        for (QDockWidget* dock : {inspector, textures, assets, prefabs, terrain}) {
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
