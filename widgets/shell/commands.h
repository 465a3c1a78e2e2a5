#pragma once

#include "widgets/shell/editor.h"

// Each gives the editor one group of its actions.
namespace merlon {

void addFileCommands(Editor& editor);
void addEditCommands(Editor& editor);
void addToolCommands(Editor& editor);
void addViewCommands(Editor& editor);

}  // namespace merlon
