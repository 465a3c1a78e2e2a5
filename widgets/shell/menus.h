#pragma once

#include <QMenu>

#include "widgets/shell/editor.h"

namespace merlon {

/// The editor's actions must have been added.
void buildMenus(Editor& editor);
void buildToolBars(Editor& editor);

/// Chooses the things that both windows show, by skill, mode and category. The plan's window owns it.
[[nodiscard]] QMenu* thingFilterMenu(Editor& editor);

/// The keys of a few commands that suit what is selected or pointed at, as they are bound now.
[[nodiscard]] QString keyHintsFor(const Editor& editor, Scope scope);

}  // namespace merlon
