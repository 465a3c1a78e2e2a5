#pragma once

#include <QThreadPool>
#include <QTimer>

#include "widgets/framework/session.h"

namespace merlon {

/// Keeps a copy of unsaved work in the recovery folder, at most a few seconds behind, and writes it on another thread.
/// The copy outlives this object unless `discard` is called, so that whatever ends the editor uncleanly leaves it.
class Autosave : public QObject {
public:
    Autosave(Session& session, const QString& folder);

    /// Writes the copy now, and waits for that. Returns whether it was written.
    bool flush();
    /// Removes the copy, and waits for that.
    void discard();

private:
    void store();

    Session& session_;
    RecoverySlot slot_;
    QTimer timer_;
    /// Of the last write. Only the worker touches it while it is busy.
    Status outcome_;
    /// One thread, so that writing and removing keep their order. It is last so that it is waited for first.
    QThreadPool worker_;
};

}  // namespace merlon
