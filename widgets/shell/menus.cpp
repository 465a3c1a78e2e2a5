#include "widgets/shell/menus.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "widgets/framework/preferences.h"
#include "widgets/framework/theme.h"
#include "widgets/plan/plan_widget.h"

namespace merlon {
namespace {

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

constexpr const char* kFills =
    "floors-textures floors-ceilings floors-light floors-heights floors-sound floors-keys floors-none";

/// The ids of the group's tools, as `fill` takes them.
QString toolsOf(Tool::Group group) {
    QStringList ids;
    for (const Tool& tool : allTools()) {
        if (tool.group == group) ids << qs(tool.id);
    }
    return ids.join(' ');
}

bool isInAHouse(const Level& level, WallId wall) {
    return std::ranges::any_of(kFacings, [&](Facing facing) {
        return level.side({wall, facing}) && level.sectors[level.sectorOn({wall, facing})].house != 0;
    });
}

QMenu* recentMenu(Editor& editor) {
    auto* menu = new QMenu(Text::tr("Open Recent"), &editor.windows.planWindow());
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &editor] {
        menu->clear();
        for (const RecentFile& file : recentFiles()) {
            menu->addAction(file.title().replace('&', "&&"),
                            [&editor, file] { editor.files.open(file.path, {file.map.toStdString()}); });
        }
        if (menu->isEmpty()) menu->addAction(Text::tr("Nothing yet"))->setEnabled(false);
    });
    return menu;
}

/// The ids of the commands that suit the selection.
QString commandsFor(const Selection& selection, const Level& level) {
    if (selection.empty()) return toolsOf(Tool::Group::Draw) + " choose-thing | paste solid | select-all";
    QString ids = "cut copy duplicate delete | copy-properties paste-properties | rotate scale mirror-x mirror-y";
    if (!selection.walls().empty())
        ids += selection.walls().size() > 1 ? " | curve bridge split flip" : " | curve split flip";
    if (!selection.walls().empty() && selection.sectors().empty() && level.walls[selection.walls()[0]].closed)
        ids += " doorway door";
    if (!selection.sectors().empty()) ids += " | door lift preview-motion ramp inset bevel";
    if (!selection.sectors().empty())
        ids += " | add-slab house add-storey roof battlements gate select-house select-slabs";
    if (!selection.objects().empty())
        ids += selection.objects().size() > 1 ? " | point-things drop attach detach" : " | point-things drop detach";
    if (!selection.objects().empty()) ids += " cast-light";
    if (selection.sectors().size() > 1) ids += " join merge";
    if (selection.sectors().size() > 2) ids += " floor-gradient light-gradient";
    return ids + " | select-similar select-connected select-texture select-tag";
}

}  // namespace

void buildMenus(Editor& editor) {
    QMainWindow& window = editor.windows.planWindow();
    const auto menu = [&](const QString& title, const QString& ids) {
        return fill(window.menuBar()->addMenu(title), editor.actions, ids);
    };
    QMenu* file =
        menu(Text::tr("&File"),
             "new next-map new-project | open open-map example outdoor-example watchtower-example bitmap-example "
             "adventure-example outpost-example | save "
             "save-as revert | "
             "import-heightmap import-bitmap export export-heights publish publish-again | resources project-settings "
             "preferences | quit");
    file->insertMenu(editor.actions["open-map"], recentMenu(editor));
    menu(Text::tr("&Edit"),
         "undo redo | cut copy paste duplicate delete | copy-properties paste-properties paste-some-properties | "
         "rotate scale mirror-x mirror-y lock-textures | show-find "
         "palette");
    menu(Text::tr("&Select"),
         "pick-any pick-vertices pick-walls pick-sectors pick-things paint-select | select-all cancel | "
         "select-similar select-similar-by select-connected select-texture select-height select-tag select-walls");
    menu(Text::tr("&Draw"), toolsOf(Tool::Group::Draw) +
                                " | choose-thing trace | snap-grid snap-vertices snap-walls grid-finer grid-coarser");
    menu(Text::tr("&Build"),
         "door lift ramp level tag-range | curve bevel bridge inset split flip join merge solid | floor-gradient "
         "ceiling-gradient "
         "light-gradient cast-light | "
         "raise-floor lower-floor raise-ceiling lower-ceiling | select-instance save-instance reset-instance "
         "unlink-instance");
    menu(Text::tr("Ho&uses"), toolsOf(Tool::Group::Slabs) +
                                  " | add-slab house add-storey roof battlements doorway gate | select-house "
                                  "select-slabs | storey-up storey-down");
    menu(Text::tr("Te&rrain"), "import-heightmap import-blocks new-terrain export-heights remove-terrain | " +
                                   toolsOf(Tool::Group::Terrain) + " | building | show-terrain");
    menu(Text::tr("&Object"),
         "place-model place-light | gizmo-move gizmo-rotate gizmo-scale follow-floor | point-things drop attach detach "
         "| "
         "light-noon light-evening light-night light-dungeon | show-script play");
    QMenu* texture = menu(Text::tr("&Texture"),
                          "pick-texture paste-texture flood-texture | align align-floor align-ceiling fit peg "
                          "reset-texture | cut-atlas |");
    fill(texture->addMenu(Text::tr("Offset")), editor.actions,
         "nudge-left nudge-right nudge-up nudge-down | shove-left shove-right shove-up shove-down");
    fill(texture->addMenu(Text::tr("Scale and Rotate")), editor.actions,
         "widen narrow heighten shorten | turn-left turn-right");
    menu(Text::tr("&Play"),
         "walk walk-alone preview-motion collision | test test-here test-in-browser test-in-engine test-settings | "
         "publish");
    QMenu* view =
        menu(Text::tr("&View"),
             QString("plan-frame plan-centre zoom-in zoom-out | ") + kFills +
                 " | sector-labels all-arrows | "
                 "space-centre space-top space-start camera-here full-bright wheel-heights | cards light-theme");
    view->insertMenu(editor.actions["sector-labels"], thingFilterMenu(editor));
    menu(Text::tr("&Window"),
         "maximise-plan maximise-space hide-docks | swap docked show-space loose-docks reset-layout | show-inspector "
         "show-textures show-assets show-prefabs "
         "show-terrain show-project show-outliner show-layers show-history show-statistics "
         "show-problems show-find show-script");
    editor.windows.plan().onContextMenu = [&editor](QPoint place) {
        auto* context =
            fill(new QMenu(&editor.windows.planWindow()), editor.actions,
                 commandsFor(editor.session.document().selection(), editor.session.document().committed().level()));
        context->setAttribute(Qt::WA_DeleteOnClose);
        context->popup(place);
    };
    menu(Text::tr("&Help"), "manual show-welcome about");
}

void buildToolBars(Editor& editor) {
    const auto bar = [&](QMainWindow& window, const QString& id, const QString& title, const QString& ids) {
        QToolBar* tools = fill(window.addToolBar(title), editor.actions, ids);
        tools->setObjectName(id);
        tools->setMovable(false);
        tools->setIconSize({20, 20});
        return tools;
    };
    QToolBar* main =
        bar(editor.windows.planWindow(), "tools", Text::tr("Tools"),
            "open save undo redo | pick-any pick-vertices pick-walls pick-sectors pick-things paint-select | snap-grid "
            "lock-textures "
            "plan-frame | "
            "show-outliner show-layers show-history show-statistics show-find show-problems | swap docked");
    const auto addMenuButton = [&](QMenu* menu) {
        main->insertAction(editor.actions["plan-frame"], menu->menuAction());
        qobject_cast<QToolButton*>(main->widgetForAction(menu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
    };
    auto* fills = fill(new QMenu(Text::tr("What the Plan Shows"), main), editor.actions, kFills);
    fills->setIcon(icon("overlay"));
    addMenuButton(fills);
    addMenuButton(editor.windows.planWindow().findChild<QMenu*>("thing-filter"));
    editor.windows.planWindow().addToolBar(
        Qt::LeftToolBarArea, bar(editor.windows.planWindow(), "build-tools", Text::tr("Build"),
                                 toolsOf(Tool::Group::Draw) + " | curve bevel bridge inset split "
                                                              "solid | door lift ramp | rotate scale mirror-x"));
    editor.windows.planWindow().addToolBarBreak(Qt::LeftToolBarArea);
    editor.windows.planWindow().addToolBar(Qt::LeftToolBarArea,
                                           bar(editor.windows.planWindow(), "house-tools", Text::tr("Houses"),
                                               toolsOf(Tool::Group::Slabs) + " | add-storey roof battlements"));
    QToolBar* borrowed = bar(editor.windows.planWindow(), "docked-space-tools", Text::tr("3D"),
                             "| space-centre space-top space-start full-bright | gizmo-move gizmo-rotate gizmo-scale "
                             "follow-floor drop | align fit peg | walk collision");
    borrowed->toggleViewAction()->setVisible(false);
    editor.windows.onRearranged = [&editor, borrowed] {
        borrowed->setVisible(editor.windows.docked());
        editor.actions.refresh();
    };
    bar(editor.windows.viewportWindow(), "space-tools", Text::tr("3D"),
        "space-centre space-top space-start full-bright | gizmo-move gizmo-rotate gizmo-scale follow-floor drop | "
        "align fit peg | swap docked | walk collision");
}

QString keyHintsFor(const Editor& editor, Scope scope) {
    const Workspace& workspace = editor.session.workspace();
    const Selection targets =
        workspace.document.selection().size() > 1 ? workspace.document.selection() : workspace.document.targets();
    std::vector<std::pair<const char*, QString>> hints;
    const std::optional<Item>& hover = workspace.document.hover();
    const Wall* pointedAt = hover ? workspace.document.committed().level().walls.find(hover->wall()) : nullptr;
    if (pointedAt && pointedAt->closed) {
        hints = {{"door", Text::tr("door")}, {"doorway", Text::tr("doorway")}};
    } else if (pointedAt && isInAHouse(workspace.document.committed().level(), hover->wall())) {
        hints = {{"cut-window", Text::tr("windows")},
                 {"door", Text::tr("door")},
                 {"add-storey", Text::tr("storey")},
                 {"roof", Text::tr("roof")}};
    } else if (scope == Scope::Viewport && workspace.document.hover() && workspace.document.hover()->isSurface()) {
        hints = {{"pick-texture", Text::tr("pick texture")}, {"align", Text::tr("align")}};
    } else if (scope == Scope::Viewport) {
        return {};
    } else if (targets.empty()) {
        hints = {
            {"rectangle", Text::tr("rectangle")}, {"draw", Text::tr("draw")}, {"palette", Text::tr("all commands")}};
    } else if (workspace.document.committed().level().isSlab(targets.begin()->sector())) {
        hints = {{"lift", Text::tr("lift")}, {"slab-hole", Text::tr("hole")}, {"delete", Text::tr("delete")}};
    } else if (targets.begin()->sector() && targets.size() > 1) {
        hints = {{"join", Text::tr("join")}, {"merge", Text::tr("merge")}, {"rotate", Text::tr("rotate")}};
    } else if (targets.begin()->sector()) {
        hints = {{"door", Text::tr("door")}, {"inset", Text::tr("inset")}, {"delete", Text::tr("solid")}};
    } else if (targets.begin()->wall()) {
        hints = {{"curve", Text::tr("curve")}, {"split", Text::tr("split")}, {"flip", Text::tr("flip")}};
    }
    QStringList parts;
    for (const auto& [id, words] : hints) {
        if (!editor.actions.keyOf(id).isEmpty()) parts.push_back(editor.actions.keyOf(id) + ": " + words);
    }
    return parts.join(" · ");
}

}  // namespace merlon
