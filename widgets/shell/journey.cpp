#include "widgets/shell/journey.h"

#include <QTimer>

#include "core/compile/guests.h"
#include "core/storage/publishing.h"
#include "widgets/framework/waiting.h"

namespace merlon {
namespace {

void takeExit(Editor& editor) {
    Session& session = editor.session;
    const Walk& walk = *session.workspace().play.walk();
    const Project project = session.project().value_or(Project());
    const std::optional<std::size_t> here = placeIn(project, session.home().path, session.mapName().toStdString());
    if (!here) return;
    std::vector<std::string> names;
    for (const Project::Entry& level : project.levels) names.push_back(nameInCampaign(level.file, level.map));
    // The project's levels may have been changed since the journey began.
    const bool goesOn = walk.journey() && walk.journey().value().campaign.levels() == names;
    Journey journey = goesOn ? walk.journey().value() : Journey{sim::Campaign(names, *here)};
    gatherWeapons(session.document().committed().level(), journey.guests);
    if (!journey.campaign.leave(walk.session())) return;
    // Once this walk has ended. Opening asks about any unsaved work.
    soon(&editor.windows, [&editor, journey, options = walk.options(), isSame = journey.campaign.level() == *here,
                           next = project.levels[journey.campaign.level()]] {
        if (isSame || editor.files.open(qs(next.file), {next.map}))
            editor.session.workspace().play.walkOn(journey, options);
    });
}

}  // namespace

void followExits(Editor& editor) {
    observe(&editor.actions, {&editor.session.workspace().play.exited}, [&editor] { takeExit(editor); });
}

}  // namespace merlon
