#include "widgets/framework/session.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QScopedValueRollback>
#include <QSettings>

#include "core/compile/reach.h"
#include "core/editor/collision_overlay.h"
#include "core/formats/registry.h"
#include "core/storage/acs.h"
#include "core/storage/asset_loading.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/resources.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/task.h"
#include "widgets/framework/waiting.h"

namespace merlon {
namespace {

void readLooks(const Object& object, const Assets& assets) {
    if (const Extras* model = object.component(component::kModel))
        std::ignore = assets.models.mesh(lookOf(*model, assets));
    if (const Extras* sprite = object.component(component::kSprite)) std::ignore = pictureOf(*sprite, assets);
}

/// The level as it is in the WAD that it has been saved to, with the lumps of its `source` if those came along.
Level movedTo(Level level, const std::string& wad, const SaveOptions& options, bool isNew) {
    if (!options.map.empty() && options.map != level.origin->mapName) {
        Origin origin = *level.origin;
        origin.mapName = options.map;
        level.origin = std::move(origin);
    }
    Settings settings = *level.settings;
    if (isNew && !isGameFile(options.source))
        std::replace(settings.resources.begin(), settings.resources.end(), options.source, wad);
    if (settings != *level.settings) level.settings = std::move(settings);
    return level;
}

AssetsPtr starterAssets() {
    Warnings unheeded;
    return loadAssets({}, unheeded);
}

}  // namespace

Session::Session()
    : workspace_(
          starterAssets(), [] { return std::make_unique<Background>(); },
          [this](const std::function<void()>& work) {
              return waitFor(work, [this] { workspace_.say(Text::tr("Working… Esc calls it off.").toStdString()); });
          }) {
    expiry_.setSingleShot(true);
    expiry_.callOnTimeout([this] {
        workspace_.view.drawDebug([this](DebugDraw& shapes) { shapes.advance(expiry_.interval() / 1000.0); });
    });
    ticks_.setInterval(50);
    ticks_.callOnTimeout([this] { workspace_.tools.tick(); });
    observe(&ticks_, {&workspace_.tools.toolChanged},
            [this] { workspace_.tools.busy() ? ticks_.start() : ticks_.stop(); });
    observe(&expiry_, {&workspace_.view.debugChanged}, [this] {
        const std::optional<double> seconds = expiry_.isActive() ? std::nullopt : workspace_.view.debug().nextExpiry();
        if (seconds) expiry_.start(static_cast<int>(*seconds * 1000) + 1);
    });
    observe(&loader_, {&document().historyChanged}, [this] { followResources(); });
    observe(&loader_, {&workspace_.view.assetsChanged}, [this] { fullyTextured_ = {}; });
    observe(&ticks_, {&workspace_.play.timePassed, &workspace_.play.walkChanged}, [this] { soundWalk(); });
    observe(&ticks_, {&workspace_.play.walkChanged}, [this] { previewSound({}); });
}

void Session::soundWalk() {
    const Walk* walk = workspace_.play.walking() ? workspace_.play.walk() : nullptr;
    if (walk) speaker_.follow(walk->painter().state().voices, walk->game().world().cast.soundNames, walk->assets());
    if (!walk) speaker_.follow({}, {}, workspace_.view.scene().assets());
    speaker_.setPaused(workspace_.play.paused());
}

void Session::previewSound(const std::string& name) {
    if (const Status played = speaker_.preview(name, workspace_.view.scene().assets()); !played)
        workspace_.say(played.error().message);
}

void Session::followResources() {
    // A level that has just been opened has had its assets read for it.
    if (opening_) return;
    const Level& level = workspace_.document.committed().level();
    if (needsOtherAssets(level, loadedFor_)) return reloadAssets();
    if (workspace_.view.assets().hasGame) return;
    // A texture that is missing may be one of a game's. One edit may have made any number of sides.
    textureCheck_.start(
        [this, level, whole = fullyTextured_, assets = workspace_.view.scene().assets()](const Progress&) {
            return [this, level, assets, lacks = lacksTextures(level, assets->textures, whole)] {
                if (assets != workspace_.view.scene().assets()) return followResources();
                if (!lacks) fullyTextured_ = level;
                if (lacks && !standInIwad(definitions().game, level.origin->mapName).empty()) reloadAssets();
            };
        });
}

void Session::matchTextureLockToFile(const Level& level) {
    // A binary map has nowhere to keep a floor's shifted texture.
    const MapFormat format = home_.options.format.value_or(level.origin->format);
    const bool isForEngine = !level.origin->game.empty() && level.origin->game != kMerlonGame;
    workspace_.settings.setTexturesLocked(!(holdsMaps(home_.path) || isForEngine) || format == MapFormat::Udmf);
}

bool Session::holds(Feature feature) const {
    return definitions().game.holds(feature, document().committed().level().origin->format);
}

void Session::readProject() {
    const Result<Project> read = projectPath().empty() ? Error() : openProject(projectPath());
    const std::optional<Project> now = read ? std::optional(*read) : std::nullopt;
    if (std::exchange(project_, now) != now) projectChanged.emit();
}

Status Session::changeProject(const std::function<void(Project&)>& change) {
    // Its file may have been edited elsewhere a moment ago.
    const Result<Project> before = openProject(projectPath());
    if (!before) return before.error();
    Project after = *before;
    change(after);
    if (after != *before) {
        if (Status saved = saveProject(projectPath(), after); !saved) return saved;
    }
    readProject();
    if (after.resources != before->resources || after.player != before->player) reloadAssets();
    return {};
}

QString Session::title() const {
    if (home_.path.empty()) return Text::tr("Untitled");
    const QString name = QFileInfo(path()).fileName();
    return holdsMaps(home_.path) ? name + " " + mapName() : name;
}

QString Session::mapName() const {
    return qs(home_.options.map.empty() ? document().level().origin->mapName : home_.options.map);
}

bool Session::changedOnDisk() const {
    return !saving_ && home_.owned && fileExists(home_.path) && fingerprintOf(home_.path) != home_.fingerprint;
}

TaskOutcome<Status> Session::open(const QString& path, const OpenOptions& options) {
    std::unique_ptr<LevelLoading> loading = std::exchange(readAhead_, nullptr);
    if (!loading || !loading->isOf(path, options)) loading = std::make_unique<LevelLoading>(path, options);
    return adopt(Text::tr("Opening %1…").arg(QFileInfo(path).fileName()), *loading);
}

TaskOutcome<Status> Session::startNew(const OpenOptions& options, const QString& path) {
    LevelLoading loading([&](Home& home) {
        if (!path.isEmpty())
            home = {.path = path.toStdString(), .owned = true, .fingerprint = fingerprintOf(path.toStdString())};
        return newLevel(options);
    });
    TaskOutcome<Status> started = adopt(Text::tr("Starting a level…"), loading);
    if (started) isUnwritten_ = true;
    return started;
}

TaskOutcome<Status> Session::restore(const RecoverySlot& slot) {
    LevelLoading loading([&](Home& home) {
        home = slot.home();
        Result<Level> level = slot.level();
        if (const Result<std::string> project = home.path.empty() ? Error() : findProject(home.path);
            level && project) {
            Settings settings = *level->settings;
            settings.project = *project;
            level->settings = std::move(settings);
        }
        return level;
    });
    TaskOutcome<Status> restored = adopt(Text::tr("Restoring your work…"), loading);
    if (restored) document().markUnsaved();
    return restored;
}

TaskOutcome<Result<Warnings>> Session::save(const QString& path, SaveOptions options) {
    Level level = workspace_.document.committed().level();
    Home home{.path = absolutePath(path.toStdString()),
              .owned = true,
              .options = {.map = options.map, .format = options.format}};
    options.source = home_.path.empty() ? "" : absolutePath(home_.path);
    const bool isNew = formatOf(home.path) == Format::Wad && !isWadFile(home.path);
    const QScopedValueRollback guard(saving_, true);
    // A new level joins its project before it is written, for one that is not listed is written as a copy.
    const std::optional<Project> before = project_;
    if (project_ && isUnwritten_)
        std::ignore = joinProject(projectPath(), home.path, options.map.empty() ? level.origin->mapName : options.map);
    TaskOutcome<Result<Warnings>> saved =
        resultOfTask(Text::tr("Saving %1…").arg(QFileInfo(path).fileName()),
                     [&, backups = kBackups.get()](const Progress& progress) {
                         Result<Warnings> written = saveWithBackups(home.path, level, options, backups, progress);
                         home.fingerprint = fingerprintOf(home.path);
                         return written;
                     });
    if (!saved) {
        if (before) std::ignore = changeProject([&](Project& project) { project.levels = before->levels; });
        return saved;
    }
    isUnwritten_ = false;
    const bool hasMoved = home.path != home_.path;
    home_ = std::move(home);
    if (hasMoved && holdsMaps(home_.path)) matchTextureLockToFile(level);
    if (holdsMaps(home_.path)) level = movedTo(level, home_.path, options, isNew);
    readProject();
    if (project_ && !placeIn(*project_, home_.path, {})) level = withoutProject(level);
    if (level != workspace_.document.committed().level())
        workspace_.tools.apply(Text::tr("Save as %1").arg(title()).toStdString(),
                               [&](const Topology& old) { return old.updated(level); });
    document().markSaved(level);
    return saved;
}

Status Session::compileAcs() {
    const Level level = document().committed().level();
    if (!level.origin->hasUncompiledAcs) return {};
    const std::string compiler = QSettings().value(kAccKey).toString().trimmed().toStdString();
    if (compiler.empty()) return Error{Text::tr("No ACS compiler is named in Play > Test Settings.").toStdString()};
    const Result<Level> compiled = resultOfTask(Text::tr("Compiling ACS…"), [&](const Progress& progress) {
        return withAcsCompiled(level, compiler, home_.path, progress);
    });
    if (!compiled) return compiled.error();
    workspace_.tools.apply(Text::tr("Compile ACS").toStdString(),
                           [&](const Topology& old) { return old.updated(*compiled); });
    return {};
}

void Session::reloadAssets() {
    const Topology& topology = workspace_.document.committed();
    // A game that was only guessed is not guessed again at each change to a file.
    const std::string presumed = needsOtherAssets(topology.level(), loadedFor_) ? "" : definitions().game.name;
    loadedFor_ = topology.level();
    readProject();
    loader_.start([this, topology, presumed](const Progress& progress) {
        return [this, loaded = std::make_shared<Result<Loaded>>(loadScene(topology, presumed, progress))] {
            if (!*loaded) return;
            assetWarnings_ = (*loaded)->warnings;
            workspace_.view.setScene(std::move((*loaded)->scene));
        };
    });
}

void Session::preload(const Object& object) const {
    const Status read = resultOfTask(Text::tr("Reading %1…").arg(qs(object.name.text())),
                                     [&, assets = workspace_.view.scene().assets()](const Progress&) {
                                         readLooks(object, *assets);
                                         return Status();
                                     });
    if (!read) reportFailure(read.error());
}

void Session::prefetch(const Object& object, std::function<void()> then) {
    fetcher_.start([object, then = std::move(then), assets = workspace_.view.scene().assets()](const Progress&) {
        readLooks(object, *assets);
        return then;
    });
}

TaskOutcome<Status> Session::adopt(const QString& label, LevelLoading& loading) {
    TaskOutcome<Result<Loaded>> loaded = resultOfTask(label, [&](const Progress& progress) {
        return loading.finish(progress, [this](const Level& level) {
            QMetaObject::invokeMethod(&loader_, [this, level] { glimpsed.emit(level); });
        });
    });
    // A glimpse that is still on its way must not come after this.
    QCoreApplication::sendPostedEvents(&loader_, QEvent::MetaCall);
    glimpsed.emit(std::nullopt);
    if (!loaded) return {loaded.error(), loaded.wasCancelled};
    loader_.callOff();
    const Level& level = loaded->scene.topology().level();
    home_ = loading.home();
    isUnwritten_ = false;
    loadedFor_ = level;
    assetWarnings_ = loaded->warnings;
    matchTextureLockToFile(level);
    const QScopedValueRollback guard(opening_, true);
    workspace_.open(std::move(loaded->scene));
    readProject();
    return {};
}

}  // namespace merlon
