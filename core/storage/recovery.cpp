#include "core/storage/recovery.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QUuid>

#include "core/formats/merlon/level_file.h"
#include "core/storage/files.h"
#include "core/storage/project.h"

namespace merlon {
namespace {

QString qt(const std::string& text) { return QString::fromStdString(text); }

}  // namespace

std::string fingerprintOf(const std::string& path) {
    QFile file(qt(path));
    QCryptographicHash hash(QCryptographicHash::Sha1);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex().toStdString() : std::string();
}

Result<Warnings> saveWithBackups(const std::string& path, const Level& level, const SaveOptions& options, int backups,
                                 const Progress& progress) {
    const Result<std::string> old = backups > 0 ? readFile(path) : Error();
    const std::string fingerprint = old ? fingerprintOf(path) : "";
    Result<Warnings> saved = saveLevel(path, level, options, progress);
    if (!saved || !old || fingerprintOf(path) == fingerprint) return saved;
    const auto backup = [&](int number) { return path + ".bak" + std::to_string(number); };
    QFile::remove(qt(backup(backups)));
    for (int number = backups; number > 1; --number) QFile::rename(qt(backup(number - 1)), qt(backup(number)));
    if (const Status kept = writeFileLike(path, backup(1), *old); !kept)
        saved->push_back("there is no backup: " + kept.error().message);
    return saved;
}

RecoverySlot::RecoverySlot(const std::string& folder)
    : RecoverySlot(folder, QUuid::createUuid().toString(QUuid::Id128).toStdString()) {}

RecoverySlot::RecoverySlot(const std::string& folder, const std::string& name)
    : stem_(folder + "/" + name), lock_(std::make_unique<QLockFile>(qt(stem_ + ".lock"))) {
    QDir().mkpath(qt(folder));
    // The copies must be no more readable than any level that they may be of.
    QFile::setPermissions(qt(folder), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    // However old, a lock is stale only once its process is gone.
    lock_->setStaleLockTime(0);
    lock_->tryLock();
}

RecoverySlot::~RecoverySlot() = default;

std::vector<std::unique_ptr<RecoverySlot>> RecoverySlot::abandonedIn(const std::string& folder) {
    std::vector<std::unique_ptr<RecoverySlot>> found;
    QStringList names;
    for (const QFileInfo& file : QDir(qt(folder)).entryInfoList({"*.merlon", "*.lock"}, QDir::Files))
        names.push_back(file.completeBaseName());
    names.removeDuplicates();
    for (const QString& name : names) {
        std::unique_ptr<RecoverySlot> slot(new RecoverySlot(folder, name.toStdString()));
        if (slot->lock_->isLocked() && fileExists(slot->stem_ + ".merlon")) found.push_back(std::move(slot));
    }
    std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a->time() > b->time(); });
    return found;
}

Status RecoverySlot::store(const Level& level, const Home& home) const {
    const QJsonObject note{{"path", qt(home.path)},
                           {"owned", home.owned},
                           {"map", qt(home.options.map)},
                           {"format", home.options.format ? static_cast<int>(*home.options.format) : -1},
                           {"fingerprint", qt(home.fingerprint)}};
    if (Status written = writeFile(stem_ + ".json", QJsonDocument(note).toJson().toStdString()); !written)
        return written;
    // A level finds its project again by its file, so one without a file keeps what it needs of that.
    return writeFile(stem_ + ".merlon", writeLevelFile(fileExists(home.path) ? level : withoutProject(level)));
}

void RecoverySlot::clear() const {
    for (const char* extension : {".merlon", ".json"}) QFile::remove(qt(stem_ + extension));
}

Result<Level> RecoverySlot::level() const { return openLevel(stem_ + ".merlon", {.updatesPrefabs = false}); }

Home RecoverySlot::home() const {
    const Result<std::string> bytes = readFile(stem_ + ".json");
    const QJsonDocument note = QJsonDocument::fromJson(bytes ? QByteArray::fromStdString(*bytes) : QByteArray());
    const auto text = [&](const char* key) { return note[key].toString().toStdString(); };
    Home home{text("path"), note["owned"].toBool(), {.map = text("map")}, text("fingerprint")};
    const int format = note["format"].toInt(-1);
    if (format >= 0 && format < std::ssize(kMapFormatNames)) home.options.format = static_cast<MapFormat>(format);
    return home;
}

std::int64_t RecoverySlot::time() const { return QFileInfo(qt(stem_ + ".merlon")).lastModified().toSecsSinceEpoch(); }

}  // namespace merlon
