#include "widgets/framework/disk_watch.h"

#include <QDateTime>
#include <QDirIterator>
#include <QRegularExpression>

#include "core/storage/resources.h"
#include "widgets/framework/prefab_links.h"
#include "widgets/framework/strings.h"

namespace merlon {
namespace {

/// Those that objects name by their paths.
std::vector<std::string> namedFilesOf(const Assets& assets) {
    std::vector<std::string> files = assets.models.files();
    std::ranges::move(assets.sounds.files(), std::back_inserter(files));
    return files;
}

}  // namespace

DiskWatch::DiskWatch(Session& session) : session_(session) {
    settling_.setSingleShot(true);
    settling_.setInterval(250);
    settling_.callOnTimeout(this, &DiskWatch::look);
    for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&watcher_, changed, this, [this] { settling_.start(); });
    }
    const auto restamp = [this] {
        stamps_ = resourceStamps();
        modelFiles_ = namedFilesOf(session_.workspace().view.assets()).size();
        watch();
    };
    observe(this, {&session.workspace().view.assetsChanged}, restamp);
    // Its prefabs may have changed since it was saved.
    observe(this, {&session.document().replaced}, [this] {
        if (!session_.document().level().instances.empty()) settling_.start();
    });
    observe(this, {&session.document().historyChanged}, [this, restamp] {
        if (namedFilesOf(session_.workspace().view.assets()).size() != modelFiles_) {
            restamp();
        } else if (watchedLevel_ != session_.path() ||
                   watchedInstances_ != session_.document().level().instances.size()) {
            watch();
        }
    });
}

DiskWatch::Stamps DiskWatch::resourceStamps() const {
    // Each watched file takes one of the system's limited watches.
    constexpr int kMostWatched = 4096;
    // A mod's definitions may be in a file of any name, so only what is surely none of them is left out.
    static const QRegularExpression unused(R"(\.(wad|merlon|merlonproject|html|zip|bak\d*|flac|mp3|mid)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    Stamps stamps;
    const auto add = [&](const QFileInfo& file) {
        stamps[file.filePath()] = file.isDir() ? std::pair<qint64, qint64>()
                                               : std::pair(file.size(), file.lastModified().toMSecsSinceEpoch());
    };
    for (const std::string& file : namedFilesOf(session_.workspace().view.assets())) {
        if (!file.starts_with(':') && stamps.size() < kMostWatched) add(QFileInfo(qs(file)));
    }
    if (!session_.projectPath().empty()) add(QFileInfo(qs(session_.projectPath())));
    for (const std::string& resource : resourcesOf(session_.document().committed().level())) {
        add(QFileInfo(qs(resource)));
        if (const std::string picture = pictureOfAtlas(resource); !picture.empty()) add(QFileInfo(qs(picture)));
        QDirIterator walk(qs(resource), QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
        while (walk.hasNext() && stamps.size() < kMostWatched) {
            if (const QFileInfo file = walk.nextFileInfo(); !file.fileName().contains(unused)) add(file);
        }
    }
    return stamps;
}

void DiskWatch::watch() {
    watchedLevel_ = session_.path();
    QStringList paths = stamps_.keys();
    watchedInstances_ = session_.document().level().instances.size();
    for (const auto& [id, instance] : session_.document().level().instances) paths.push_back(qs(instance.file));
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
    updatePrefabs(session_);
    if (onLevelChanged && session_.changedOnDisk()) onLevelChanged();
}

}  // namespace merlon
