#include <QDesktopServices>

#include "core/edit/build/properties.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/task.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/editor.h"
#include "widgets/shell/engine_run.h"
#include "widgets/shell/journey.h"
#include "widgets/shell/live_game.h"

namespace merlon {

void addPlayCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    Actions& actions = editor.actions;
    const auto optionsFor = [&session = editor.session](bool hasMonsters) {
        // A Merlon game has one skill, which is what it is published at.
        return PlayOptions{.skill = session.definitions().game.isMerlons() ? PlayOptions().skill : kSkill.get(),
                           .hasMonsters = hasMonsters};
    };
    actions.addToggle(
        {"walk", Text::tr("Walk from the Camera"), "F5", "walk"}, [&] { return workspace.play.walking(); },
        [&, optionsFor](bool on) { workspace.play.setWalking(on, optionsFor(kMonsters.get())); });
    actions.add({"walk-alone", Text::tr("Walk without Monsters"), "Alt+F5"},
                [&, optionsFor] { workspace.play.setWalking(/*on=*/true, optionsFor(/*hasMonsters=*/false)); });
    auto* live = new LiveGame(editor.session);
    live->setParent(&actions);
    const auto test = [&editor, &workspace, live](bool inEngine, bool fromCamera) {
        if (fromCamera && !workspace.document.committed().level().sectors.empty() &&
            !workspace.document.committed().sectorAt(planPoint(workspace.view.camera().position)))
            return workspace.say(Text::tr("The camera is in no sector.").toStdString());
        if (inEngine) return testInEngine(editor.windows.planWindow(), editor.session, fromCamera);
        workspace.say(Text::tr("Packing the level for the browser…").toStdString());
        const auto open = [&workspace](const QUrl& page) {
            QDesktopServices::openUrl(page);
            workspace.say(Text::tr("Your edits appear at %1").arg(page.toString()).toStdString());
        };
        live->serve(open, fromCamera ? std::optional(workspace.view.camera()) : std::nullopt);
    };
    const auto isForDoom = [&session = editor.session] {
        const bool isChosen = !session.document().level().origin->game.empty();
        return !session.definitions().game.isMerlons() ||
               (!isChosen && (holdsMaps(session.home().path) || session.workspace().view.assets().hasGame));
    };
    actions.add({"test", Text::tr("Test"), "F9"}, [=] { test(isForDoom(), false); });
    actions.add({"test-here", Text::tr("Test from the Camera"), "Ctrl+F9"}, [=] { test(isForDoom(), true); });
    actions.add({"test-in-browser", Text::tr("Test in the Browser")}, [=] { test(false, false); });
    actions.add({"test-in-engine", Text::tr("Test in a Doom Engine")}, [=] { test(true, false); });
    actions.add({"test-settings", Text::tr("Test Settings…")},
                [&] { editPreferences(editor.windows.planWindow(), actions, PreferencesPage::Testing); });
    actions.add({"publish", Text::tr("Publish…"), "Ctrl+Shift+E"},
                [&] { publishGame(editor.windows.planWindow(), editor.session); });
    actions.add({"publish-again", Text::tr("Publish Again"), "Shift+F9"},
                [&] { publishAgain(editor.windows.planWindow(), editor.session); });
    followExits(editor);
    actions.add({"preview-motion", Text::tr("Preview the Door, Lift or Motion"), "Shift+F5"},
                [&] { workspace.play.previewMotion(); });
    actions.addToggle(
        {"collision", Text::tr("Show Collision and Reach"), "Ctrl+F5", "collision"},
        [&] { return workspace.play.showsCollision(); }, [&](bool on) { workspace.play.setShowsCollision(on); });
}

}  // namespace merlon
