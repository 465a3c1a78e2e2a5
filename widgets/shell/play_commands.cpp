#include <QDesktopServices>
#include <QDir>
#include <QProcess>

#include "core/edit/build/properties.h"
#include "core/formats/registry.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/task.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/editor.h"
#include "widgets/shell/live_game.h"

namespace merlon {
namespace {

/// Returns what to tell the user.
QString launchEngine(const Session& session, bool fromCamera) {
    const Workspace& workspace = session.workspace();
    QStringList command = QProcess::splitCommand(QSettings().value(kEngineKey).toString());
    if (command.isEmpty()) command << qs(findDoomEngine());
    if (command[0].isEmpty())
        return Text::tr(
            "No Doom engine is installed. Install one such as dsda-doom, or name one in File > Preferences.");
    const Level level = fromCamera ? startingAt(workspace.document.committed().level(), workspace.view.camera())
                                   : workspace.document.committed().level();
    const QString folder = dataFolder("play");
    QDir().mkpath(folder);
    Warnings warnings;
    const Result<std::vector<std::string>> arguments =
        resultOfTask(Text::tr("Writing the WAD…"), [&](const Progress& progress) {
            auto prepared = prepareForEngine(level, session.home().path, (folder + "/test.wad").toStdString(),
                                             command[0].toStdString(), warnings);
            return goesOn(progress, 1) ? prepared : cancelled();
        });
    if (!arguments) return qs(arguments.error().message);
    const QString program = command.takeFirst();
    for (const std::string& argument : *arguments) command << qs(argument);
    if (!QProcess::startDetached(program, command, folder)) return Text::tr("%1 could not be started.").arg(program);
    return Text::tr("Started %1.").arg(QFileInfo(program).fileName()) +
           (warnings.empty() ? "" : " " + Text::tr("Note: %1").arg(qs(listed(warnings, 1))));
}

}  // namespace

void addPlayCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    Actions& actions = editor.actions;
    actions.addToggle(
        {"walk", Text::tr("Walk from the Camera"), "F5", "walk"}, [&] { return workspace.play.walking(); },
        [&](bool on) { workspace.play.setWalking(on); });
    auto* live = new LiveGame(editor.session);
    live->setParent(&actions);
    const auto test = [&editor, &workspace, live](bool inEngine, bool fromCamera) {
        if (fromCamera && !workspace.document.committed().level().sectors.empty() &&
            !workspace.document.committed().sectorAt(planPoint(workspace.view.camera().position)))
            return workspace.say(Text::tr("The camera is in no sector.").toStdString());
        if (inEngine) return workspace.say(launchEngine(editor.session, fromCamera).toStdString());
        workspace.say(Text::tr("Packing the level for the browser…").toStdString());
        const auto open = [&workspace](const QUrl& page) {
            QDesktopServices::openUrl(page);
            workspace.say(Text::tr("Your edits appear at %1").arg(page.toString()).toStdString());
        };
        live->serve(open, fromCamera ? std::optional(workspace.view.camera()) : std::nullopt);
    };
    const auto isForDoom = [&editor, &workspace] {
        return workspace.view.assets().hasGame || formatOf(editor.session.home().path) == Format::Wad;
    };
    actions.add({"test", Text::tr("Test"), "F9"}, [=] { test(isForDoom(), false); });
    actions.add({"test-here", Text::tr("Test from the Camera"), "Ctrl+F9"}, [=] { test(isForDoom(), true); });
    actions.add({"test-in-browser", Text::tr("Test in the Browser")}, [=] { test(false, false); });
    actions.add({"test-in-engine", Text::tr("Test in a Doom Engine")}, [=] { test(true, false); });
    actions.add({"publish", Text::tr("Publish…"), "Ctrl+Shift+E"},
                [&] { publishGame(editor.windows.planWindow(), editor.session); });
    actions.add({"preview-motion", Text::tr("Preview the Door or Lift"), "Shift+F5"},
                [&] { workspace.play.previewMotion(); });
    actions.addToggle(
        {"collision", Text::tr("Show Collision and Reach"), "Ctrl+F5", "collision"},
        [&] { return workspace.play.showsCollision(); }, [&](bool on) { workspace.play.setShowsCollision(on); });
}

}  // namespace merlon
