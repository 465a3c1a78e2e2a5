#include <QDockWidget>
#include <QMenu>
#include <QMenuBar>
#include <QToolBar>

#include "widgets/framework/observing.h"
#include "widgets/shell/commands.h"

namespace merlon {
namespace {

/// Commands, by their ids with spaces between, and whether the level has a use for them.
std::vector<std::pair<QString, bool>> offersFor(const Session& session) {
    QString terrain = "import-heightmap import-blocks new-terrain export-heights remove-terrain building show-terrain";
    QString slabs =
        "add-slab house add-storey roof battlements doorway gate select-house select-slabs storey-up storey-down";
    for (const Tool& tool : allTools()) {
        if (tool.group == Tool::Group::Terrain) terrain += " " + qs(tool.id);
        if (tool.group == Tool::Group::Slabs) slabs += " " + qs(tool.id);
    }
    // What a level has from an earlier game stays within reach.
    const bool hasTerrain = session.holds(Feature::Terrain) || !session.document().level().terrains.empty();
    const bool hasEntities = session.holds(Feature::Entities);
    return {
        {terrain, hasTerrain},
        {slabs, session.holds(Feature::Slabs)},
        {"place-model path attach detach gizmo-scale play show-assets", hasEntities},
        {"place-light", session.holds(Feature::Lights)},
        {"light-noon light-evening light-night light-dungeon", session.holds(Feature::Atmosphere)},
        {"show-script", hasEntities || session.holds(Feature::Acs)},
        {"ramp", session.holds(Feature::Slopes)},
        {"widen narrow heighten shorten turn-left turn-right align-floor align-ceiling",
         session.holds(Feature::TexturePlacement)},
        {"next-map", session.holds(Feature::Slots)},
        {"project-settings", session.project().has_value()},
    };
}

/// A dock that has been put away for one game comes back with the next that has a use for it.
void offerDock(QDockWidget& dock, bool isOffered) {
    constexpr const char* kPutAway = "putAway";
    if (!isOffered && !dock.isHidden()) {
        dock.setProperty(kPutAway, true);
        dock.hide();
    } else if (isOffered && dock.property(kPutAway).toBool()) {
        dock.setProperty(kPutAway, false);
        dock.show();
    }
}

}  // namespace

void offerWhatTheGameHolds(Editor& editor) {
    const auto follow = [&editor] {
        QMainWindow& window = editor.windows.planWindow();
        for (const auto& [ids, isOffered] : offersFor(editor.session)) {
            for (const QString& id : ids.split(' ')) editor.actions[id]->setVisible(isOffered);
        }
        for (QDockWidget* dock : editor.windows.docks())
            offerDock(*dock, editor.actions["show-" + dock->objectName()]->isVisible());
        window.findChild<QToolBar*>("house-tools")->setVisible(editor.actions["slab"]->isVisible());
        for (QAction* title : window.menuBar()->actions()) {
            const QList<QAction*> items = title->menu()->actions();
            title->setVisible(std::any_of(items.begin(), items.end(), [](const QAction* item) {
                return item->isVisible() && !item->isSeparator();
            }));
        }
        ToolBox& tools = editor.session.workspace().tools;
        if (!tools.isSelecting() && !editor.actions[qs(tools.tool().id)]->isVisible()) tools.putDown();
    };
    observe(&editor.actions, {&editor.session.workspace().view.assetsChanged, &editor.session.projectChanged}, follow);
    follow();
}

}  // namespace merlon
