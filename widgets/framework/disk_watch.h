#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "widgets/framework/session.h"

namespace merlon {

/// Reads the level's resources and models again when one changes on disk, and reports a change to the level's own file.
class DiskWatch : public QObject {
public:
    explicit DiskWatch(Session& session);

    std::function<void()> onLevelChanged;

private:
    /// The size and time of each file and folder that is watched.
    using Stamps = QMap<QString, std::pair<qint64, qint64>>;

    [[nodiscard]] Stamps resourceStamps() const;
    void watch();
    void look();

    Session& session_;
    QFileSystemWatcher watcher_;
    /// Waits until the other program has finished writing.
    QTimer settling_;
    Stamps stamps_;
    QString watchedLevel_;
    std::size_t watchedInstances_ = 0;
    /// How many of the files that objects name are among the stamps.
    std::size_t modelFiles_ = 0;
};

}  // namespace merlon
