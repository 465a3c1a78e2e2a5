#include "widgets/shell/editor.h"

#include "widgets/shell/commands.h"
#include "widgets/shell/menus.h"

namespace merlon {

Editor::Editor() {
    addFileCommands(*this);
    addEditCommands(*this);
    addToolCommands(*this);
    addViewCommands(*this);
    buildMenus(*this);
    buildToolBars(*this);
    windows.mayClose = [this] { return files.settleUnsavedWork(); };
    session.watch(&actions, [this](const Session::Notice& notice) {
        if (notice.tool || notice.history) actions.refresh();
    });
}

}  // namespace merlon
