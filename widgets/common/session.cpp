#include "widgets/common/session.h"

#include <QFileInfo>
#include <QSettings>

#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "widgets/common/preferences.h"
#include "widgets/common/strings.h"

namespace merlon {

Session::Session() : bench_(std::make_shared<Assets>()) {
    expiry_.setSingleShot(true);
    expiry_.callOnTimeout(
        [this] { bench_.drawDebug([this](DebugDraw& shapes) { shapes.advance(expiry_.interval() / 1000.0); }); });
    ticks_.setInterval(50);
    ticks_.callOnTimeout([this] { bench_.tick(); });
    bench_.observe([this](const Notice& notice) {
        if (notice.tool) bench_.busy() ? ticks_.start() : ticks_.stop();
        const std::optional<double> seconds =
            notice.overlay && !expiry_.isActive() ? bench_.debug().nextExpiry() : std::nullopt;
        if (seconds) expiry_.start(static_cast<int>(*seconds * 1000) + 1);
        if (!notice.history) return;
        const Level& level = bench_.committed().level();
        const bool wantsGame = !bench_.assets().hasGame && lacksTextures(level, bench_.assets().textures) &&
                               !findFreedoom(level.origin->mapName).empty();
        if (wantsGame || level.settings->resources != loadedResources_) reloadAssets();
    });
    reloadAssets();
}

void Session::watch(QObject* owner, Workbench::Observer observer) {
    bench_.observe([alive = QPointer(owner), observer = std::move(observer)](const Notice& notice) {
        if (alive) observer(notice);
    });
}

QString Session::title() const {
    if (home_.path.empty()) return QCoreApplication::translate("Session", "Untitled");
    const QString name = QFileInfo(path()).fileName();
    return extensionOf(home_.path) == "wad" ? name + " " + mapName() : name;
}

QString Session::mapName() const {
    return qs(home_.options.map.empty() ? document().level().origin->mapName : home_.options.map);
}

bool Session::changedOnDisk() const {
    return home_.owned && fileExists(home_.path) && fingerprintOf(home_.path) != home_.fingerprint;
}

Status Session::open(const QString& path, const OpenOptions& options) {
    const std::string file = path.toStdString();
    const bool isWad = extensionOf(file) == "wad";
    const bool fresh = !fileExists(file) && (isWad || extensionOf(file) == "merlon");
    const std::string fingerprint = fingerprintOf(file);
    Result<Level> level = fresh ? newLevel(options) : openLevel(file, options);
    if (!level) return level.error();
    const Result<WadContents> wad = isWad && !fresh ? inspectWad(file) : WadContents();
    adopt(*std::move(level), {QFileInfo(path).absoluteFilePath().toStdString(),
                              !path.startsWith(':') && !isModelFile(file) && wad && !wad->isGame,
                              {},
                              fingerprint});
    return {};
}

Status Session::startNew(const OpenOptions& options) {
    Result<Level> level = newLevel(options);
    if (!level) return level.error();
    adopt(*std::move(level), {});
    return {};
}

void Session::restore(Level level, Home home) {
    adopt(std::move(level), std::move(home));
    document().markUnsaved();
}

Result<Warnings> Session::save(const QString& path, const SaveOptions& options) {
    const Level level = bench_.committed().level();
    const std::string file = QFileInfo(path).absoluteFilePath().toStdString();
    Result<Warnings> saved = saveWithBackups(file, level, options, kBackups.get());
    if (!saved) return saved;
    home_ = {file, true, options, fingerprintOf(file)};
    document().markSaved(level);
    return saved;
}

void Session::reloadAssets() { bench_.setAssets(assetsFor(bench_.committed().level())); }

void Session::adopt(Level level, Home home) {
    home_ = std::move(home);
    // A binary map has nowhere to keep a floor's shifted texture.
    bench_.setTexturesLocked(extensionOf(home_.path) != "wad" || level.origin->format == MapFormat::Udmf);
    AssetsPtr assets = assetsFor(level);
    bench_.open(std::move(level), std::move(assets));
}

AssetsPtr Session::assetsFor(const Level& level) {
    loadedResources_ = level.settings->resources;
    assetWarnings_.clear();
    AssetsPtr assets = loadAssets(level, assetWarnings_);
    checkTextures(level, *assets, assetWarnings_);
    return assets;
}

}  // namespace merlon
