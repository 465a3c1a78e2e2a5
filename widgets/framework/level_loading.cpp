#include "widgets/framework/level_loading.h"

#include <QFileInfo>

#include "core/base/checkpoints.h"
#include "core/formats/registry.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

Result<Level> readLevelAt(const QString& path, OpenOptions options, Home& home) {
    const std::string file = path.toStdString();
    const bool fresh = !fileExists(file) && isUsedAs(formatOf(file), kLevelFile);
    home.path = QFileInfo(path).absoluteFilePath().toStdString();
    home.owned = !path.startsWith(':') && !isModelFile(file) && !isGameFile(file);
    if (home.owned) home.fingerprint = fingerprintOf(file);
    if (fresh) return newLevel(options);
    // That is done afterwards, as a step that can be undone.
    options.updatesPrefabs = false;
    return openLevel(file, options);
}

}  // namespace

Result<Loaded> loadScene(const Topology& topology, const std::string& presumedGame, const Progress& progress) {
    Warnings warnings;
    AssetsPtr assets = loadAssets(topology.level(), warnings, presumedGame);
    if (!goesOn(progress, 0.1)) return cancelled();
    checkTextures(topology.level(), *assets, warnings);
    const Checkpoints meshing(partOf(progress, 0.15, 1));
    Loaded loaded{Scene(topology, std::move(assets), Scene::Layers::Shown), std::move(warnings)};
    if (!goesOn(progress, 1)) return cancelled();
    return loaded;
}

LevelLoading::LevelLoading(Read read)
    : loaded_(std::async(std::launch::async, [this, own = std::move(read)] { return run(own); })) {}

LevelLoading::LevelLoading(const QString& path, const OpenOptions& options)
    : LevelLoading([path, options](Home& home) { return readLevelAt(path, options, home); }) {
    path_ = path;
    options_ = options;
}

bool LevelLoading::isOf(const QString& path, const OpenOptions& options) const {
    return path == path_ && options.map == options_.map && options.game == options_.game &&
           options.resources == options_.resources;
}

Result<Loaded> LevelLoading::run(const Read& read) {
    const Progress progress = [this](double share) {
        share_ = share;
        return !isCalledOff_;
    };
    // The shares are those of the time that a large level takes.
    const Checkpoints reading(partOf(progress, 0, 0.55));
    const Result<Level> level = read(home_);
    if (!level) return level.error();
    level_ = *level;
    hasLevel_ = true;
    const Checkpoints linking(partOf(progress, 0.55, 0.75));
    return loadScene(Topology(*level), {}, partOf(progress, 0.75, 1));
}

Result<Loaded> LevelLoading::finish(const Progress& progress, const std::function<void(const Level&)>& glimpse) {
    bool isGlimpsed = false;
    while (loaded_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        if (!goesOn(progress, share_)) isCalledOff_ = true;
        if (hasLevel_ && !std::exchange(isGlimpsed, true)) glimpse(level_);
    }
    return loaded_.get();
}

}  // namespace merlon
