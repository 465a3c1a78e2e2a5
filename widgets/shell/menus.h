#pragma once

#include "widgets/shell/editor.h"

namespace merlon {

/// The editor's actions must have been added.
void buildMenus(Editor& editor);
void buildToolBars(Editor& editor);

/// The keys of a few commands that suit what is selected or pointed at, as they are bound now.
[[nodiscard]] QString keyHintsFor(const Editor& editor, Scope scope);

}  // namespace merlon
