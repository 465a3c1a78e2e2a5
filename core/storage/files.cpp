#include "core/storage/files.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <cerrno>
#include <system_error>

#include "core/base/platform.h"

namespace merlon {
namespace {

QFileInfo infoOf(const std::string& path) { return QFileInfo(QString::fromStdString(path)); }

Status replaceFile(const std::string& path, std::string_view bytes, std::optional<QFile::Permissions> permissions) {
    QSaveFile file(QString::fromStdString(path));
    const auto failure = [&](const std::string& cause) {
        const bool isHeld = isHeldOpen(absolutePath(path));
        return Error{"cannot be written: " +
                     (isHeld ? "another program, such as a running engine, has it open" : cause)}
            .in(path);
    };
    if (!file.open(QIODevice::WriteOnly)) return failure(file.errorString().toStdString());
    // Some file systems have no permissions, and there every file is alike.
    if (permissions) file.setPermissions(*permissions);
    // Qt does not always say why a write fell short. Before 6.8, `commit` does not notice when its own flush fails.
    errno = 0;
    const bool written = file.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes) && file.flush();
    const int cause = written ? 0 : errno;
    if (written && file.commit()) return {};
    return failure(cause != 0 ? std::generic_category().message(cause) : file.errorString().toStdString());
}

}  // namespace

Result<std::string> readFile(const std::string& path, std::size_t limit) {
    if (infoOf(path).isDir()) return Error{"it is a folder, not a file"}.in(path);
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) return Error{"cannot be read: " + file.errorString().toStdString()}.in(path);
    const Error tooLarge =
        Error{"the file is larger than the limit of " + std::to_string(limit >> 20) + " MiB"}.in(path);
    if (static_cast<std::size_t>(file.size()) > limit) return tooLarge;

    // A pipe does not know its size, so this reads until nothing more comes.
    std::string bytes;
    for (qint64 wanted = file.size() + 1;; wanted = 1 << 20) {
        const std::size_t had = bytes.size();
        bytes.resize(had + wanted);
        const qint64 got = file.read(&bytes[had], wanted);
        if (got < 0) return Error{"cannot be read: " + file.errorString().toStdString()}.in(path);
        bytes.resize(had + got);
        if (bytes.size() > limit) return tooLarge;
        if (got == 0 || (got < wanted && !file.isSequential())) return bytes;
    }
}

Status writeFile(const std::string& path, std::string_view bytes, const Progress& progress) {
    if (!goesOn(progress, 0.9)) return cancelled().in(path);
    return replaceFile(path, bytes, std::nullopt);
}

Status writeFileLike(const std::string& model, const std::string& path, std::string_view bytes) {
    return replaceFile(path, bytes, infoOf(model).permissions());
}

bool fileExists(const std::string& path) { return infoOf(path).exists(); }

std::string extensionOf(const std::string& path) { return infoOf(path).suffix().toLower().toStdString(); }

std::string stemOf(const std::string& path) { return infoOf(path).completeBaseName().toStdString(); }

std::optional<std::int64_t> changeTimeOf(const std::string& path) {
    const QDateTime time = infoOf(path).lastModified();
    return time.isValid() ? std::optional(time.toMSecsSinceEpoch()) : std::nullopt;
}

std::string absolutePath(const std::string& path) {
    return QDir::cleanPath(infoOf(path).absoluteFilePath()).toStdString();
}

std::string realPath(const std::string& path) {
    if (path.empty() || path.starts_with(':')) return path;
    const QFileInfo file(infoOf(path).absoluteFilePath());
    if (file.exists()) return spellingOnDisk(file.canonicalFilePath().toStdString());
    // A drive or a share that is not there.
    if (file.isRoot() || file.path() == file.filePath()) return file.filePath().toStdString();
    return QDir::cleanPath(QString::fromStdString(realPath(file.path().toStdString())) + '/' + file.fileName())
        .toStdString();
}

bool liesIn(const std::string& path, const std::string& folder) {
    return !folder.empty() && (path == folder || path.starts_with(folder.ends_with('/') ? folder : folder + '/'));
}

std::array<std::string, 2> unicodeForms(const std::string& text) {
    const QString own = QString::fromStdString(text);
    return {own.normalized(QString::NormalizationForm_C).toStdString(),
            own.normalized(QString::NormalizationForm_D).toStdString()};
}

std::string existingSpelling(const std::string& path) {
    const QFileInfo file = infoOf(path);
    if (file.exists() || file.isRoot() || file.path() == file.filePath()) return path;
    const auto plain = [](const QString& name) { return name.normalized(QString::NormalizationForm_C).toCaseFolded(); };
    const QDir folder(QString::fromStdString(existingSpelling(file.path().toStdString())));
    for (const QString& entry : folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (plain(entry) == plain(file.fileName())) return folder.filePath(entry).toStdString();
    }
    return path;
}

}  // namespace merlon
