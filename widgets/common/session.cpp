#include "widgets/common/session.h"

#include <QFileInfo>

#include "core/storage/files.h"
#include "core/storage/resources.h"
#include "widgets/common/strings.h"

namespace merlon {

Session::Session() : bench_(std::make_shared<Assets>()) {
    bench_.observe([this](const Notice& notice) {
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
    if (path_.isEmpty()) return QCoreApplication::translate("Session", "Untitled");
    const QString name = QFileInfo(path_).fileName();
    return extensionOf(path_.toStdString()) == "wad" ? name + " " + mapName() : name;
}

QString Session::mapName() const { return qs(savedMap_.empty() ? document().level().origin->mapName : savedMap_); }

Status Session::open(const QString& path, const OpenOptions& options) {
    const std::string file = path.toStdString();
    const bool isWad = extensionOf(file) == "wad";
    const bool fresh = !fileExists(file) && (isWad || extensionOf(file) == "merlon");
    Result<Level> level = fresh ? newLevel(options) : openLevel(file, options);
    if (!level) return level.error();
    const Result<WadContents> wad = isWad && !fresh ? inspectWad(file) : WadContents();
    adopt(*std::move(level), QFileInfo(path).absoluteFilePath(), !path.startsWith(':') && wad && !wad->isGame);
    return {};
}

Status Session::startNew(const OpenOptions& options) {
    Result<Level> level = newLevel(options);
    if (!level) return level.error();
    adopt(*std::move(level), {}, false);
    return {};
}

Result<Warnings> Session::save(const QString& path, const SaveOptions& options) {
    const Level level = bench_.committed().level();
    Result<Warnings> saved = saveLevel(path.toStdString(), level, options);
    if (!saved) return saved;
    path_ = QFileInfo(path).absoluteFilePath();
    ownsPath_ = true;
    savedMap_ = options.map;
    document().markSaved(level);
    return saved;
}

void Session::reloadAssets() { bench_.setAssets(assetsFor(bench_.committed().level())); }

void Session::adopt(Level level, const QString& path, bool ownsPath) {
    path_ = path;
    ownsPath_ = ownsPath;
    savedMap_.clear();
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
