#pragma once

#include <memory>

#include "core/storage/level_io.h"
class QLockFile;

namespace merlon {

// Copies that keep work from being lost.

/// Stands for a file's content; empty for a file that cannot be read.
[[nodiscard]] std::string fingerprintOf(const std::string& path);

/// Saves the level, and keeps what the file held as `path.bak1`, what that held as `.bak2`, and so on up to `backups`.
/// A save that fails or changes nothing leaves them as they are.
[[nodiscard]] Result<Warnings> saveWithBackups(const std::string& path, const Level& level, const SaveOptions& options,
                                               int backups, const Progress& progress = {});

/// The file that an open level belongs to.
struct Home {
    /// Empty for a level that has no file yet.
    std::string path;
    /// Whether Save may write there. A whole game's WAD and a built-in example are only ever read.
    bool owned = false;
    /// Those of the last save.
    SaveOptions options;
    /// Of the file when it was last read or written.
    std::string fingerprint;
};

/// One editor's place in the recovery folder. It is locked while the editor runs, so others leave it alone.
class RecoverySlot {
public:
    /// A new slot.
    explicit RecoverySlot(const std::string& folder);
    /// Takes over the slots with work in them whose editors have ended, newest first.
    [[nodiscard]] static std::vector<std::unique_ptr<RecoverySlot>> abandonedIn(const std::string& folder);
    /// Lets go of the slot. Work that is in it stays, for the next start to find.
    ~RecoverySlot();
    RecoverySlot(const RecoverySlot&) = delete;
    RecoverySlot& operator=(const RecoverySlot&) = delete;

    /// These two may run on another thread, one call at a time.
    Status store(const Level& level, const Home& home) const;
    void clear() const;

    [[nodiscard]] Result<Level> level() const;
    [[nodiscard]] Home home() const;
    /// When the work was stored, in seconds since 1970.
    [[nodiscard]] std::int64_t time() const;

private:
    RecoverySlot(const std::string& folder, const std::string& name);

    /// The path of its files, without their extensions.
    std::string stem_;
    std::unique_ptr<QLockFile> lock_;
};

}  // namespace merlon
