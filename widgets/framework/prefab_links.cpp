#include "widgets/framework/prefab_links.h"

#include <QFileInfo>
#include <QSettings>

#include "core/base/words.h"
#include "core/edit/prefabs/membership.h"
#include "core/editor/gestures/gestures.h"
#include "core/formats/registry.h"
#include "core/storage/prefabs.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/strings.h"

namespace merlon {
namespace {

QString ownPrefabFolder() { return QSettings().value(kPrefabFolderKey, dataFolder("prefabs")).toString(); }

Trust prefabTrustOf(const Session& session) {
    Trust trust;
    if (!session.home().path.empty()) trust.addInput(session.home().path);
    trust.add(ownPrefabFolder().toStdString());
    return trust;
}

/// Says so when it may not.
bool mayUseFileOf(Session& session, InstanceId instance) {
    const std::string& file = session.document().committed().level().instances[instance].file;
    const bool isTrusted = bool(prefabTrustOf(session).check({file}));
    if (!isTrusted)
        session.workspace().say(tr("%1 is not in the level's folder, its project or your folder of prefabs.", file));
    return isTrusted;
}

/// Says so when there are none.
std::vector<InstanceId> instancesMeant(Session& session) {
    std::vector<InstanceId> instances =
        instancesOf(session.document().committed().level(), session.document().targets());
    if (instances.empty()) session.workspace().say(tr("Select a part of a placed prefab."));
    return instances;
}

void take(Workspace& workspace, const UpdatedPrefabs& updated) {
    workspace.tools.apply(tr("Update prefabs"), [&](const Topology&) { return updated.topology; });
    const std::string done = tr("Instances updated: %1.", updated.count);
    workspace.say(updated.left.empty()
                      ? done
                      : done + " " + tr("Left: %1, such as %2.", updated.left.size(), updated.left[0].message));
}

}  // namespace

QString prefabFolder(const Session& session) {
    const std::optional<Project>& project = session.project();
    return project && !project->prefabs.empty() ? qs(project->prefabs) : ownPrefabFolder();
}

void beginPrefab(Session& session, const QString& path) {
    Workspace& workspace = session.workspace();
    const bool isForAWad =
        session.home().path.empty() ? !session.definitions().game.isMerlons() : holdsMaps(session.home().path);
    Losses unheeded;
    Result<Level> prefab =
        path.startsWith(':') || isForAWad
            ? openLevel(path.toStdString())
            : openPrefab(path.toStdString(), session.document().committed().level(), workspace.view.facts(), unheeded);
    if (!prefab) return workspace.say(prefab.error().message);
    workspace.tools.begin(pasteGesture(workspace, *std::move(prefab), tr("Place prefab")));
}

void updatePrefabs(Session& session) {
    Workspace& workspace = session.workspace();
    if (!hasStaleInstances(workspace.document.committed().level())) return;
    take(workspace, updatePrefabs(workspace.document.committed(), workspace.view.facts(), prefabTrustOf(session)));
}

void selectInstances(Session& session) {
    Selection members;
    for (const InstanceId id : instancesMeant(session))
        members = members.with(membersOf(session.document().committed().level(), id));
    if (!members.empty()) session.document().select(members);
}

void saveInstanceToPrefab(Session& session) {
    Workspace& workspace = session.workspace();
    const std::vector<InstanceId> instances = instancesMeant(session);
    if (instances.size() > 1) return workspace.say(tr("Select parts of one placed prefab alone."));
    if (instances.empty() || !mayUseFileOf(session, instances[0])) return;
    const Result<UpdatedPrefabs> updated =
        saveInstance(workspace.document.committed(), instances[0], workspace.view.facts());
    updated ? take(workspace, *updated) : workspace.say(updated.error().message);
}

void resetInstances(Session& session) {
    const std::vector<InstanceId> instances = instancesMeant(session);
    if (!std::ranges::all_of(instances, [&](InstanceId id) { return mayUseFileOf(session, id); })) return;
    session.workspace().tools.apply(tr("Reset prefab"), [&](const Topology& before) {
        Result<Topology> after = before;
        for (const InstanceId id : instances)
            after = after ? resetInstance(*after, id, session.workspace().view.facts()) : after;
        return after;
    });
}

void unlinkInstances(Session& session) {
    const std::vector<InstanceId> instances = instancesMeant(session);
    session.workspace().tools.apply(tr("Unlink prefab"), [&](const Topology& before) {
        return before.updated(unlinked(before.level(), instances));
    });
}

}  // namespace merlon
