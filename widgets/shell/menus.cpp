#include "widgets/shell/menus.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>

namespace merlon {
namespace {

struct Text {
    MERLON_TRANSLATES(Menus)
};

/// The ids are parted by spaces, and a bar stands for a separator.
template <class Holder>
Holder* fill(Holder* holder, const Actions& actions, const QString& ids) {
    for (const QString& id : ids.split(' ')) {
        if (id == "|") {
            holder->addSeparator();
        } else {
            holder->addAction(actions[id]);
        }
    }
    return holder;
}

}  // namespace

void buildMenus(Editor& editor) {
    QMainWindow& window = editor.windows.planWindow();
    const auto menu = [&](const QString& title, const QString& ids) {
        return fill(window.menuBar()->addMenu(title), editor.actions, ids);
    };
    menu(Text::tr("&File"), "new open example | save save-as export | resources | quit");
    menu(Text::tr("&Edit"),
         "undo redo | delete join | raise-floor lower-floor raise-ceiling lower-ceiling | select-all cancel");
    menu(Text::tr("&Tools"),
         "pick-any pick-vertices pick-walls pick-sectors pick-things | draw rectangle place | "
         "snap-grid snap-vertices snap-walls grid-finer grid-coarser");
    menu(Text::tr("&View"),
         "plan-frame plan-centre zoom-in zoom-out | floors-textures floors-heights floors-none | "
         "space-centre space-top space-start camera-here full-bright | light-theme");
    QMenu* windows = menu(Text::tr("&Window"), "swap docked show-space reset-layout |");
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) windows->addAction(dock->toggleViewAction());
    menu(Text::tr("&Help"), "about");
}

void buildToolBars(Editor& editor) {
    const auto bar = [&](QMainWindow& window, const QString& id, const QString& title, const QString& ids) {
        QToolBar* tools = fill(window.addToolBar(title), editor.actions, ids);
        tools->setObjectName(id);
        tools->setMovable(false);
        tools->setIconSize({20, 20});
        return tools;
    };
    bar(editor.windows.planWindow(), "tools", Text::tr("Tools"),
        "open save undo redo | pick-any pick-vertices pick-walls pick-sectors pick-things | draw rectangle place | "
        "snap-grid plan-frame | swap docked");
    QToolBar* borrowed = bar(editor.windows.planWindow(), "docked-space-tools", Text::tr("3D"),
                             "| space-centre space-top space-start full-bright");
    borrowed->toggleViewAction()->setVisible(false);
    editor.windows.onRearranged = [&editor, borrowed] {
        borrowed->setVisible(editor.windows.docked());
        editor.actions.refresh();
    };
    bar(editor.windows.spaceWindow(), "space-tools", Text::tr("3D"),
        "space-centre space-top space-start full-bright | swap docked");
}

}  // namespace merlon
