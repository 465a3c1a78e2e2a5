#include "widgets/framework/disk_watch.h"

#include <QDateTime>
#include <QDirIterator>

#include "core/storage/resources.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/strings.h"

namespace merlon {

DiskWatch::DiskWatch(Session& session) : session_(session) {
    settling_.setSingleShot(true);
    settling_.setInterval(250);
    settling_.callOnTimeout(this, &DiskWatch::look);
    for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&watcher_, changed, this, [this] { settling_.start(); });
    }
    const auto restamp = [this] {
        stamps_ = resourceStamps();
        modelFiles_ = session_.workspace().view.assets().models.files().size();
        watch();
    };
    observe(this, {&session.workspace().view.assetsChanged}, restamp);
    observe(this, {&session.document().historyChanged}, [this, restamp] {
        if (session_.workspace().view.assets().models.files().size() != modelFiles_) {
            restamp();
        } else if (watchedLevel_ != session_.path()) {
            watch();
        }
    });
}

DiskWatch::Stamps DiskWatch::resourceStamps() const {
    // Each watched file takes one of the system's limited watches.
    constexpr int kMostWatched = 4096;
    static const QStringList pictures = namePatterns(kPictureFile) << "*.lmp"
                                                                   << "merlon.json";
    Stamps stamps;
    const auto add = [&](const QFileInfo& file) {
        stamps[file.filePath()] = file.isDir() ? std::pair<qint64, qint64>()
                                               : std::pair(file.size(), file.lastModified().toMSecsSinceEpoch());
    };
    for (const std::string& file : session_.workspace().view.assets().models.files()) {
        if (!file.starts_with(':') && stamps.size() < kMostWatched) add(QFileInfo(qs(file)));
    }
    for (const std::string& resource : session_.document().committed().level().settings->resources) {
        add(QFileInfo(qs(resource)));
        if (const std::string picture = pictureOfAtlas(resource); !picture.empty()) add(QFileInfo(qs(picture)));
        QDirIterator walk(qs(resource), pictures, QDir::Files | QDir::AllDirs | QDir::NoDotAndDotDot,
                          QDirIterator::Subdirectories);
        while (walk.hasNext() && stamps.size() < kMostWatched) add(walk.nextFileInfo());
    }
    return stamps;
}

void DiskWatch::watch() {
    watchedLevel_ = session_.path();
    QStringList paths = stamps_.keys();
    if (session_.ownsPath()) paths.push_back(watchedLevel_);
    // Most programs save by replacing the file, which only its folder notices.
    for (const QString& path : QStringList(paths)) {
        if (!QFileInfo(path).isDir()) paths.push_back(QFileInfo(path).path());
    }
    paths.removeDuplicates();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) watcher_.removePaths(old);
    if (!paths.isEmpty()) watcher_.addPaths(paths);
}

void DiskWatch::look() {
    if (session_.workspace().tools.busy()) return settling_.start();
    if (resourceStamps() != stamps_) {
        session_.reloadAssets();
    } else {
        watch();
    }
    if (onLevelChanged && session_.changedOnDisk()) onLevelChanged();
}

}  // namespace merlon
