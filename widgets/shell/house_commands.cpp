#include "core/editor/commands/house_commands.h"

#include "core/editor/commands/storey_commands.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/editor.h"

namespace merlon {

void addHouseCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    Actions& actions = editor.actions;
    Previews& previews = editor.previews;
    previews.add({"add-slab", Text::tr("Add a Slab to the Sectors")}, proposeSlab);
    previews.add({"house", Text::tr("Make a House"), "Shift+B"}, proposeHouse);
    actions.add({"add-storey", Text::tr("Add a Storey"), "Shift+N", "storey"}, [&] { addStoreyToTarget(workspace); });
    actions.add({"roof", Text::tr("Put a Roof On…"), "Shift+K", "roof"},
                [&] { workspace.tools.perform([&] { return proposeRoof(workspace); }); });
    previews.add({"battlements", Text::tr("Add Battlements"), "Shift+Q", "battlements"}, proposeBattlements);
    previews.add({"gate", Text::tr("Make a Barred Gate")}, proposeGate);
    actions.add({"select-house", Text::tr("Select the Whole House")}, [&] { selectHouse(workspace); });
    actions.add({"select-slabs", Text::tr("Select the Sectors' Slabs")}, [&] { selectSlabs(workspace); });
    actions.add({"storey-up", Text::tr("Show the Storey Above"), "Alt+PgUp"}, [&] { stepStorey(workspace, 1); });
    actions.add({"storey-down", Text::tr("Show the Storey Below"), "Alt+PgDown"}, [&] { stepStorey(workspace, -1); });
}

}  // namespace merlon
