#include "widgets/framework/session.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QSettings>

#include "core/compile/reach.h"
#include "core/editor/collision_overlay.h"
#include "core/formats/registry.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/task.h"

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

Session::Session() : workspace_(starterAssets(), [] { return std::make_unique<Background>(); }) {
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
}

void Session::followResources() {
    // A level that has just been opened has had its assets read for it.
    if (opening_) return;
    const Level& level = workspace_.document.committed().level();
    const bool wantsGame = !workspace_.view.assets().hasGame &&
                           lacksTextures(level, workspace_.view.assets().textures) &&
                           !findFreedoom(level.origin->mapName).empty();
    if (wantsGame || level.settings->resources != loadedResources_) reloadAssets();
}

void Session::matchTextureLockToFile(const Level& level) {
    // A binary map has nowhere to keep a floor's shifted texture.
    const MapFormat format = home_.options.format.value_or(level.origin->format);
    workspace_.settings.setTexturesLocked(formatOf(home_.path) != Format::Wad || format == MapFormat::Udmf);
}

QString Session::title() const {
    if (home_.path.empty()) return Text::tr("Untitled");
    const QString name = QFileInfo(path()).fileName();
    return formatOf(home_.path) == Format::Wad ? name + " " + mapName() : name;
}

QString Session::mapName() const {
    return qs(home_.options.map.empty() ? document().level().origin->mapName : home_.options.map);
}

bool Session::changedOnDisk() const {
    return !saving_ && home_.owned && fileExists(home_.path) && fingerprintOf(home_.path) != home_.fingerprint;
}

TaskOutcome<Status> Session::open(const QString& path, const OpenOptions& options) {
    return adopt(Text::tr("Opening %1…").arg(QFileInfo(path).fileName()), [&](Home& home) {
        const std::string file = path.toStdString();
        const bool isWad = formatOf(file) == Format::Wad;
        const bool fresh = !fileExists(file) && (isWad || formatOf(file) == Format::Merlon);
        home.path = QFileInfo(path).absoluteFilePath().toStdString();
        home.owned = !path.startsWith(':') && !isModelFile(file) && !isGameFile(file);
        if (home.owned) home.fingerprint = fingerprintOf(file);
        return fresh ? newLevel(options) : openLevel(file, options);
    });
}

TaskOutcome<Status> Session::startNew(const OpenOptions& options) {
    return adopt(Text::tr("Starting a level…"), [&](Home&) { return newLevel(options); });
}

TaskOutcome<Status> Session::restore(const RecoverySlot& slot) {
    TaskOutcome<Status> restored = adopt(Text::tr("Restoring your work…"), [&](Home& home) {
        home = slot.home();
        return slot.level();
    });
    if (restored) document().markUnsaved();
    return restored;
}

TaskOutcome<Result<Warnings>> Session::save(const QString& path, SaveOptions options) {
    Level level = workspace_.document.committed().level();
    Home home{.path = absolutePath(path.toStdString()),
              .owned = true,
              .options = {.map = options.map, .format = options.format}};
    options.source = home_.path.empty() ? "" : absolutePath(home_.path);
    const bool isNew = !isWadFile(home.path);
    const QScopedValueRollback guard(saving_, true);
    TaskOutcome<Result<Warnings>> saved =
        resultOfTask(Text::tr("Saving %1…").arg(QFileInfo(path).fileName()),
                     [&, backups = kBackups.get()](const Progress& progress) {
                         Result<Warnings> written = saveWithBackups(home.path, level, options, backups, progress);
                         home.fingerprint = fingerprintOf(home.path);
                         return written;
                     });
    if (!saved) return saved;
    const bool hasMoved = home.path != home_.path;
    home_ = std::move(home);
    if (hasMoved && formatOf(home_.path) == Format::Wad) matchTextureLockToFile(level);
    if (formatOf(home_.path) == Format::Wad) {
        level = movedTo(level, home_.path, options, isNew);
        if (level != workspace_.document.committed().level())
            workspace_.tools.apply(Text::tr("Save as %1").arg(title()).toStdString(),
                                   [&](const Topology& before) { return before.updated(level); });
    }
    document().markSaved(level);
    return saved;
}

Result<Session::Loaded> Session::load(const Topology& topology, const Progress& progress) {
    Warnings warnings;
    AssetsPtr assets = goesOn(progress, 0.5) ? loadAssets(topology.level(), warnings) : nullptr;
    if (!assets || !goesOn(progress, 0.6)) return cancelled();
    checkTextures(topology.level(), *assets, warnings);
    Loaded loaded{Scene(topology, std::move(assets), Scene::Layers::Shown), std::move(warnings)};
    if (!goesOn(progress, 1)) return cancelled();
    return loaded;
}

void Session::reloadAssets() {
    loadedResources_ = workspace_.document.committed().level().settings->resources;
    loader_.start([this, topology = workspace_.document.committed()](const Progress& progress) {
        return [this, loaded = std::make_shared<Result<Loaded>>(load(topology, progress))] {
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

TaskOutcome<Status> Session::adopt(const QString& label, const std::function<Result<Level>(Home&)>& read) {
    Home home;
    TaskOutcome<Result<Loaded>> loaded = resultOfTask(label, [&](const Progress& progress) -> Result<Loaded> {
        Result<Level> level = read(home);
        if (!level) return level.error();
        if (!goesOn(progress, 0.35)) return cancelled();
        return load(Topology(*std::move(level)), progress);
    });
    if (!loaded) return {loaded.error(), loaded.wasCancelled};
    loader_.callOff();
    const Level& level = loaded->scene.topology().level();
    home_ = std::move(home);
    loadedResources_ = level.settings->resources;
    assetWarnings_ = loaded->warnings;
    matchTextureLockToFile(level);
    const QScopedValueRollback guard(opening_, true);
    workspace_.open(std::move(loaded->scene));
    return {};
}

}  // namespace merlon
