#include "widgets/shell/editor.h"

#include <QTimer>

#include "widgets/framework/waiting.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/menus.h"

namespace merlon {

Editor::Editor() {
    addFileCommands(*this);
    addEditCommands(*this);
    addToolCommands(*this);
    addViewCommands(*this);
    addBuildCommands(*this);
    addTextureCommands(*this);
    addSelectionCommands(*this);
    addPropertyCommands(*this);
    addObjectCommands(*this);
    addTerrainCommands(*this);
    addHouseCommands(*this);
    addPlayCommands(*this);
    addProjectCommands(*this);
    addDocks(*this);
    buildMenus(*this);
    buildToolBars(*this);
    offerWhatTheGameHolds(*this);
    showQuestions(*this);
    windows.keyHints = [this](Scope scope) { return keyHintsFor(*this, scope); };
    windows.mayClose = [this] {
        const bool settled = files.settleUnsavedWork();
        if (settled) guard.close();
        return settled;
    };
    // A question about unsaved work must not hold up the program that the files were dragged from.
    session.onFilesDropped = [this](const QStringList& paths) {
        soon(&windows, [this, paths] { files.takeDropped(paths); });
    };
    Workspace& workspace = session.workspace();
    observe(&actions,
            {&workspace.tools.toolChanged, &workspace.settings.changed, &workspace.play.walkChanged,
             &workspace.play.collisionChanged, &workspace.document.historyChanged},
            [this] { actions.refresh(); });
}

}  // namespace merlon
