#pragma once

#include <QString>
#include <atomic>
#include <future>

#include "core/scene/scene.h"
#include "core/storage/level_io.h"
#include "core/storage/recovery.h"

namespace merlon {

/// All that takes long in showing a level.
struct Loaded {
    Scene scene;
    Warnings warnings;
};
/// Any thread may call it.
[[nodiscard]] Result<Loaded> loadScene(const Topology& topology, const std::string& presumedGame,
                                       const Progress& progress);

/// A level that is being read and made ready on a thread of its own, from the moment that this is made.
class LevelLoading {
public:
    /// It may fill in the home.
    using Read = std::function<Result<Level>(Home&)>;

    explicit LevelLoading(Read read);
    /// Of a file. One that does not exist yet gives an empty level that will be saved there.
    LevelLoading(const QString& path, const OpenOptions& options);
    /// Calls the work off, and waits for it.
    ~LevelLoading() { isCalledOff_ = true; }
    LevelLoading(const LevelLoading&) = delete;
    LevelLoading& operator=(const LevelLoading&) = delete;

    /// By the options that the command line can give.
    [[nodiscard]] bool isOf(const QString& path, const OpenOptions& options) const;
    /// Waits for it, once. `glimpse` is given the level when that has been read, if the rest is still to come.
    Result<Loaded> finish(const Progress& progress, const std::function<void(const Level&)>& glimpse);
    /// After `finish`.
    [[nodiscard]] const Home& home() const { return home_; }

private:
    Result<Loaded> run(const Read& read);

    QString path_;
    OpenOptions options_;
    Home home_;
    std::atomic<double> share_ = 0;
    std::atomic<bool> isCalledOff_ = false;
    /// Written once, before the flag is set.
    Level level_;
    std::atomic<bool> hasLevel_ = false;
    /// Last, so that it is waited for first.
    std::future<Result<Loaded>> loaded_;
};

}  // namespace merlon
