#pragma once

#include "widgets/shell/editor.h"

namespace merlon {

/// The editor's actions must have been added.
void buildMenus(Editor& editor);
void buildToolBars(Editor& editor);

}  // namespace merlon
