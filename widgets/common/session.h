#pragma once

#include <QObject>
#include <QPointer>

#include "core/storage/level_io.h"
#include "core/tools/workbench.h"

namespace merlon {

/// The workbench, and the file that its level belongs to. Widgets share one, and watch it.
class Session {
public:
    using Notice = Workbench::Notice;

    Session();

    [[nodiscard]] Workbench& bench() { return bench_; }
    [[nodiscard]] const Workbench& bench() const { return bench_; }
    [[nodiscard]] Document& document() { return bench_.document(); }
    [[nodiscard]] const Document& document() const { return bench_.document(); }

    /// Calls the observer with every notice for as long as `owner` lives.
    void watch(QObject* owner, Workbench::Observer observer);

    /// Empty for a level that has no file yet.
    [[nodiscard]] const QString& path() const { return path_; }
    /// Whether Save may write to `path()`. A whole game's WAD and a built-in example are only ever read.
    [[nodiscard]] bool ownsPath() const { return ownsPath_; }
    /// The file's name, and the map's when the file may hold several.
    [[nodiscard]] QString title() const;
    /// The name that the level was last saved under in a WAD, else its own.
    [[nodiscard]] QString mapName() const;

    /// On failure the open level stays. A file that does not exist yet gives an empty level that will be saved there.
    Status open(const QString& path, const OpenOptions& options = {});
    Status startNew(const OpenOptions& options = {});
    /// On failure the file stays as it was and the document stays modified.
    Result<Warnings> save(const QString& path, const SaveOptions& options = {});

    /// Reads the level's resources again.
    void reloadAssets();
    /// What went wrong when the resources were last read.
    [[nodiscard]] const Warnings& assetWarnings() const { return assetWarnings_; }

private:
    void adopt(Level level, const QString& path, bool ownsPath);
    AssetsPtr assetsFor(const Level& level);

    Workbench bench_;
    QString path_;
    bool ownsPath_ = false;
    std::string savedMap_;
    std::vector<std::string> loadedResources_;
    Warnings assetWarnings_;
};

}  // namespace merlon
