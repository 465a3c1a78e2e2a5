#pragma once

#include <QObject>
#include <QPointer>
#include <QStringList>
#include <QTimer>

#include "core/editor/workspace.h"
#include "core/storage/level_io.h"
#include "core/storage/project.h"
#include "core/storage/recovery.h"
#include "widgets/framework/background.h"
#include "widgets/framework/level_loading.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/speaker.h"
#include "widgets/framework/task.h"

namespace merlon {

/// The workspace, and the file that its level belongs to. Widgets share one, and `observe` its parts.
class Session {
public:
    Session();

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] Document& document() { return workspace_.document; }
    [[nodiscard]] const Document& document() const { return workspace_.document; }

    [[nodiscard]] const Home& home() const { return home_; }
    [[nodiscard]] QString path() const { return QString::fromStdString(home_.path); }
    [[nodiscard]] bool ownsPath() const { return home_.owned; }
    /// The level's game, with its mods.
    [[nodiscard]] const Definitions& definitions() const { return workspace_.view.assets().definitions; }
    /// Whether the level's game has that, in the level's format.
    [[nodiscard]] bool holds(Feature feature) const;
    /// The path of the level's project; empty when it has none.
    [[nodiscard]] const std::string& projectPath() const { return document().committed().level().settings->project; }
    /// As its file was when the assets were last read, or as it has been changed here since.
    [[nodiscard]] const std::optional<Project>& project() const { return project_; }
    /// Changes the project's file at once. That is no step in the level's history.
    Status changeProject(const std::function<void(Project&)>& change);
    /// For after its file has been changed in another way.
    void readProject();
    Signal<> projectChanged;

    /// Whether the level's file is there, but is not what was last read or written here.
    [[nodiscard]] bool changedOnDisk() const;
    /// The file's name, and the map's when the file may hold several.
    [[nodiscard]] QString title() const;
    /// The name that the level was last saved under in a WAD, else its own.
    [[nodiscard]] QString mapName() const;

    /// A level that is being opened has been read, and its walls can be shown while the rest is made ready. Nothing
    /// follows when that is over.
    Signal<std::optional<Level>> glimpsed;

    /// These four run as tasks: see `runTask`.
    /// On failure the open level stays. A file that does not exist yet gives an empty level that will be saved there.
    TaskOutcome<Status> open(const QString& path, const OpenOptions& options = {});
    /// Gives the next `open` a head start, should it be of the same file.
    void expect(std::unique_ptr<LevelLoading> loading) { readAhead_ = std::move(loading); }
    /// With a path, Save adds the level to that WAD or PK3.
    TaskOutcome<Status> startNew(const OpenOptions& options = {}, const QString& path = {});
    /// Takes up work that was never saved.
    TaskOutcome<Status> restore(const RecoverySlot& slot);
    /// Keeps backups as the preferences say. On failure the file stays as it was and the document stays modified.
    /// A map that is saved to a WAD under another name has that name from then on.
    TaskOutcome<Result<Warnings>> save(const QString& path, SaveOptions options = {});

    /// Compiles the level's ACS if that has been edited, as a task and an undo step.
    Status compileAcs();
    /// From now on Save uses the level's own map name and format, rather than those of the last save.
    void forgetSaveOptions() { home_.options = {}; }

    /// Reads the level's resources again, on another thread. The view's `assetsChanged` follows.
    void reloadAssets();
    /// Whether assets, a large edit, the collision overlay or a walk's game are on their way.
    [[nodiscard]] bool isBehind() const {
        return loader_.busy() || textureCheck_.busy() || fetcher_.busy() || workspace_.tools.isBehind() ||
               workspace_.play.isBehind() || workspace_.light.isBehind();
    }
    /// Reads the object's model or picture, as a task, so that showing it does not hold up the windows.
    void preload(const Object& object) const;
    /// Likewise, but it returns at once and calls `then` afterwards, unless another call has come between.
    void prefetch(const Object& object, std::function<void()> then);
    /// Plays the sound of that name or path, or says why it cannot. An empty name stops the last.
    void previewSound(const std::string& name);
    /// What went wrong when the resources were last read.
    [[nodiscard]] const Warnings& assetWarnings() const { return assetWarnings_; }

    /// Called with the files that have been dropped on a window.
    std::function<void(const QStringList&)> onFilesDropped;
    /// Called with a level that the user wants to open in place of this one.
    std::function<void(const QString&)> onFileWanted;
    /// Called with the type of the selected object's component whose script the user wants to edit.
    std::function<void(const std::string&)> onScriptWanted;

private:
    void followResources();
    void soundWalk();
    void matchTextureLockToFile(const Level& level);
    TaskOutcome<Status> adopt(const QString& label, LevelLoading& loading);

    Workspace workspace_;
    std::unique_ptr<LevelLoading> readAhead_;
    Home home_;
    /// The level that the assets were last read for.
    Level loadedFor_;
    /// The last state of the level that lacked no texture among those assets.
    Level fullyTextured_;
    std::optional<Project> project_;
    Warnings assetWarnings_;
    Speaker speaker_;
    /// Ends the workspace's timed shapes.
    QTimer expiry_;
    /// Runs while there is a gesture.
    QTimer ticks_;
    /// The level was started here and has not been saved yet.
    bool isUnwritten_ = false;
    bool saving_ = false;
    bool opening_ = false;
    Background loader_;
    Background textureCheck_;
    Background fetcher_;
};

}  // namespace merlon
