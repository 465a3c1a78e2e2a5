#pragma once

#include "widgets/framework/autosave.h"
#include "widgets/framework/disk_watch.h"
#include "widgets/shell/file_commands.h"
#include "widgets/shell/windows.h"

namespace merlon {

/// Keeps work from being lost: it autosaves, offers back what an earlier run left unsaved, and says when another
/// program has changed the level's file.
class WorkGuard : public QObject {
    MERLON_TRANSLATES(WorkGuard)

public:
    WorkGuard(Session& session, Windows& windows, FileCommands& files);

    /// An offer that gets no answer is made again at the next start.
    void offerAbandonedWork();
    /// For when the user has saved the level or given it up.
    void close() { autosave_.discard(); }

private:
    bool restore(const RecoverySlot& slot);
    void reportChange();

    Session& session_;
    Windows& windows_;
    FileCommands& files_;
    Autosave autosave_;
    DiskWatch disk_;
    QPointer<QWidget> changeBanner_;
    /// Of the file as it was when the user was last told.
    std::string reported_;
};

}  // namespace merlon
