#include "widgets/framework/preferences.h"

#include <QFileInfo>
#include <QStandardPaths>

#include "core/formats/registry.h"

namespace merlon {
namespace {

constexpr const char* kRecentKey = "files/recent";

}  // namespace

QString dataFolder(const QString& name) {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/" + name;
}

QString RecentFile::title() const { return (QFileInfo(path).fileName() + " " + map).trimmed(); }

std::vector<RecentFile> recentFiles() {
    std::vector<RecentFile> files;
    for (const QString& entry : QSettings().value(kRecentKey).toStringList()) {
        const RecentFile file{entry.section('\n', 1), entry.section('\n', 0, 0)};
        if (QFileInfo::exists(file.path)) files.push_back(file);
    }
    return files;
}

void rememberRecent(const RecentFile& file) {
    constexpr int kMostRecent = 10;
    if (file.path.startsWith(':')) return;
    const QString entry = (holdsMaps(file.path.toStdString()) ? file.map : QString()) + '\n' + file.path;
    QStringList entries = QSettings().value(kRecentKey).toStringList();
    entries.removeAll(entry);
    entries.push_front(entry);
    QSettings().setValue(kRecentKey, entries.mid(0, kMostRecent));
}

}  // namespace merlon
