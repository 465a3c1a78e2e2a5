#pragma once

#include "widgets/shell/editor.h"

// Each gives the editor one group of its actions.
namespace merlon {

void addFileCommands(Editor& editor);
void addEditCommands(Editor& editor);
void addToolCommands(Editor& editor);
void addViewCommands(Editor& editor);
void addBuildCommands(Editor& editor);
void addTextureCommands(Editor& editor);
void addSelectionCommands(Editor& editor);
void addPropertyCommands(Editor& editor);
void addObjectCommands(Editor& editor);
void addTerrainCommands(Editor& editor);
void addHouseCommands(Editor& editor);
void addPlayCommands(Editor& editor);
void addProjectCommands(Editor& editor);
/// From now on, shows what a tool or a command asks.
void showQuestions(Editor& editor);

/// From now on, hides the commands, menus and docks for what the level's game cannot hold.
void offerWhatTheGameHolds(Editor& editor);
/// Lists, opens and orders the project's levels. The caller owns it.
[[nodiscard]] QWidget* projectPanel(Editor& editor);

/// Makes the docks, and the commands that show them.
void addDocks(Editor& editor);
/// Brings the dock with that id into sight, unless it is there already.
void showDock(Editor& editor, const QString& id);

}  // namespace merlon
