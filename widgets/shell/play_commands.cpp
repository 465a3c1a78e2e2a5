#include <QDir>
#include <QProcess>

#include "core/edit/properties.h"
#include "core/storage/doom_game.h"
#include "widgets/common/preferences.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/editor.h"

namespace merlon {
namespace {

struct Text {
    MERLON_TRANSLATES(Commands)
};

/// Returns what to tell the user.
QString launchEngine(const Workbench& bench, bool fromCamera) {
    QStringList command = QProcess::splitCommand(QSettings().value(kEngineKey).toString());
    if (command.isEmpty()) command << qs(findDoomEngine());
    if (command[0].isEmpty())
        return Text::tr(
            "No Doom engine is installed. Install one such as dsda-doom, or name one in File > Preferences.");
    Level level = bench.committed().level();
    if (fromCamera) {
        const Point at = rounded(planPoint(bench.camera().position), kUnit);
        if (!bench.committed().sectorAt(at)) return Text::tr("The camera is in no sector.");
        const ObjectId id = level.playerStart() ? level.playerStart() : level.objects.nextId();
        level.objects.put(id, newThing(level, kPlayerStart, at));
        level.objects.edit(id).angle = std::fmod(std::round(bench.camera().yaw) + 720, 360);
    }
    const QString folder = dataFolder("play");
    QDir().mkpath(folder);
    Warnings warnings;
    const Result<std::vector<std::string>> arguments =
        prepareForEngine(level, (folder + "/test.wad").toStdString(), warnings);
    if (!arguments) return qs(arguments.error().message);
    const QString program = command.takeFirst();
    for (const std::string& argument : *arguments) command << qs(argument);
    if (!QProcess::startDetached(program, command, folder)) return Text::tr("%1 could not be started.").arg(program);
    return Text::tr("Started %1.").arg(QFileInfo(program).fileName()) +
           (warnings.empty() ? "" : " " + Text::tr("Note: %1").arg(qs(listed(warnings, 1))));
}

}  // namespace

void addPlayCommands(Editor& editor) {
    Workbench& bench = editor.session.bench();
    Actions& actions = editor.actions;
    actions.addToggle(
        {"walk", Text::tr("Walk from the Camera"), "F5", "walk"}, [&] { return bench.walking(); },
        [&](bool on) { bench.setWalking(on); });
    actions.add({"test", Text::tr("Test in a Doom Engine"), "F9"},
                [&] { bench.say(launchEngine(bench, false).toStdString()); });
    actions.add({"test-here", Text::tr("Test in a Doom Engine from the Camera"), "Ctrl+F9"},
                [&] { bench.say(launchEngine(bench, true).toStdString()); });
    actions.add({"preview-motion", Text::tr("Preview the Door or Lift"), "Shift+F5"}, [&] { bench.previewMotion(); });
    actions.addToggle(
        {"collision", Text::tr("Show Collision and Reach"), "Ctrl+F5", "collision"},
        [&] { return bench.showsCollision(); }, [&](bool on) { bench.setShowsCollision(on); });
}

}  // namespace merlon
