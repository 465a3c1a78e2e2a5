#include "core/storage/stored_paths.h"

#include <QDir>

#include "core/storage/files.h"

namespace merlon {
namespace {

QDir folderHolding(const std::string& path) { return QFileInfo(QString::fromStdString(path)).absoluteDir(); }

std::string pathFrom(const QDir& folder, const QString& way) {
    return QDir::cleanPath(folder.absoluteFilePath(way)).toStdString();
}

}  // namespace

std::string storedPath(const std::string& absolute, const std::string& holder) {
    const QDir real = folderHolding(realPath(holder));
    if (absolute.starts_with(':') || (absolute.starts_with("/usr/") && !real.path().startsWith("/usr/")))
        return absolute;
    // The way that the designer took keeps the links that travel with the level, where it leads there at all.
    QString way = folderHolding(holder).relativeFilePath(QString::fromStdString(absolute));
    if (realPath(pathFrom(real, way)) != realPath(absolute))
        way = real.relativeFilePath(QString::fromStdString(realPath(absolute)));
    return way.isEmpty() ? "." : way.toStdString();
}

std::string resolvedPath(const std::string& stored, const std::string& holder) {
    if (stored.starts_with(':')) return stored;
    const QString way = QString::fromStdString(stored).replace('\\', '/');
    const std::string asOpened = existingSpelling(pathFrom(folderHolding(holder), way));
    const std::string asItLies = existingSpelling(pathFrom(folderHolding(realPath(holder)), way));
    // A level of version 1 or 2 may hold a path that leads anywhere only through the link that it was saved by.
    return !fileExists(asItLies) || realPath(asOpened) == realPath(asItLies) ? asOpened : asItLies;
}

}  // namespace merlon
