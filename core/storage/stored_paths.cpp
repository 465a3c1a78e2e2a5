#include "core/storage/stored_paths.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>

#include "core/storage/files.h"
#include "core/storage/installed.h"

namespace merlon {
namespace {

QDir folderHolding(const std::string& path) { return QFileInfo(QString::fromStdString(path)).absoluteDir(); }

std::string pathFrom(const QDir& folder, const QString& way) {
    return QDir::cleanPath(folder.absoluteFilePath(way)).toStdString();
}

/// Before the path of a file on another computer. It then names something built in that is not there.
constexpr std::string_view kUnvisited = ":elsewhere:";

/// Empty for a path on this one.
QString computerOf(const QString& path) {
    return path.startsWith("//") ? path.section('/', 2, 2).toLower() : QString();
}

/// Has a key for each computer that the user has picked a file on.
QSettings knownComputers() { return {QSettings::IniFormat, QSettings::UserScope, "Merlon", "computers"}; }

/// Windows would sign in there, with the user's name and a hash of the password, merely to look for the file.
bool isOnAStrangeComputer(const QString& way, const std::string& holder) {
    const QString computer = computerOf(way);
    // `//?/` and `//./` lead to any computer.
    const bool isKnown = computer.size() > 1 && (computer == computerOf(QString::fromStdString(absolutePath(holder))) ||
                                                 knownComputers().value(computer).toBool());
    return way.startsWith("//") && !isKnown;
}

/// Games are kept in other places on each computer, but under the same names. Empty for any other file.
std::string installedNamesakeOf(const QString& way) {
    static const QRegularExpression game("^((free)?doom|freedm|plutonia|tnt|heretic|hexen|blasphem)[0-9a-z]?[.]wad$",
                                         QRegularExpression::CaseInsensitiveOption);
    const QString name = way.section('/', -1);
    const std::vector<std::string> found =
        game.match(name).hasMatch() ? installedGames({name.toStdString()}) : std::vector<std::string>();
    return found.empty() ? std::string() : found[0];
}

}  // namespace

std::string storedPath(const std::string& absolute, const std::string& holder) {
    if (absolute.starts_with(kUnvisited)) return absolute.substr(kUnvisited.size());
    // No stranger's path gets this far, so it is the user who has been there.
    if (const QString computer = computerOf(QString::fromStdString(absolute)); !computer.isEmpty())
        knownComputers().setValue(computer, true);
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
    if (isOnAStrangeComputer(way, holder)) return std::string(kUnvisited) + way.toStdString();
    const std::string asOpened = existingSpelling(pathFrom(folderHolding(holder), way));
    const std::string asItLies = existingSpelling(pathFrom(folderHolding(realPath(holder)), way));
    if (!fileExists(asOpened) && !fileExists(asItLies)) {
        if (std::string game = installedNamesakeOf(way); !game.empty()) return game;
        // Windows would put a drive before it, and so change it for whoever has the file.
        if (way.startsWith("/usr/")) return way.toStdString();
    }
    // A level of version 1 or 2 may hold a path that leads anywhere only through the link that it was saved by.
    return !fileExists(asItLies) || realPath(asOpened) == realPath(asItLies) ? asOpened : asItLies;
}

}  // namespace merlon
