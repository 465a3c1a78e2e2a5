#pragma once

#include <memory>

#include "widgets/framework/actions.h"
#include "widgets/framework/screen_fit.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/shell/file_commands.h"
#include "widgets/shell/previews.h"
#include "widgets/shell/windows.h"
#include "widgets/shell/work_guard.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {

/// The whole editor, put together: one session, its commands and its windows.
class Editor {
public:
    Editor();

    ScreenFit screenFit;
    Session session;
    Actions actions;
    Windows windows{session, actions};
    FileCommands files{session, windows.planWindow()};
    Previews previews{session, actions};
    WorkGuard guard{session, windows, files};
};

}  // namespace merlon
