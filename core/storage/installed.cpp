#include "core/storage/installed.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/platform.h"
#include "core/storage/files.h"

namespace merlon {
namespace {

QStringList listOfFolders(const std::vector<std::string>& folders) {
    QStringList list;
    for (const std::string& folder : folders) list << QString::fromStdString(folder);
    list.removeAll(QString());
    return list;
}

/// The folders of Doom's games and engines, which are known by their names.
QStringList foldersOnShelves(const SystemFolders& system) {
    QStringList shelves = listOfFolders(system.shelves);
    for (const QString& steam : listOfFolders(system.steam)) {
        const Result<std::string> list = readFile(steam.toStdString() + "/steamapps/libraryfolders.vdf");
        for (const QString& library : QStringList{steam} + listOfFolders(steamLibrariesIn(list ? *list : "")))
            shelves << library + "/steamapps/common";
    }
    // Merlon's own folder, and the one that it was unpacked into.
    if (kIsWindows && QCoreApplication::instance())
        shelves += {QCoreApplication::applicationDirPath() + "/..", QCoreApplication::applicationDirPath() + "/../.."};
    QStringList folders;
    for (const QString& shelf : shelves) {
        for (const QFileInfo& own :
             QDir(QDir::cleanPath(shelf))
                 .entryInfoList({"*doom*", "*heretic*", "*hexen*", "woof*", "prboom*"}, QDir::Dirs))
            folders << own.filePath();
    }
    return folders;
}

QStringList foldersBesideMerlon() {
    if (!QCoreApplication::instance()) return {};
    const QString programs = QCoreApplication::applicationDirPath();
    return {programs, QDir::cleanPath(programs + "/..")};
}

QStringList foldersOfGames() {
    const SystemFolders system = systemFolders(QDir::homePath().toStdString());
    QStringList folders{qEnvironmentVariable("DOOMWADDIR")};
    folders += qEnvironmentVariable("DOOMWADPATH").split(QDir::listSeparator());
    folders.removeAll(QString());
    // A shop may have the IWAD one folder down.
    for (const QString& game : listOfFolders(system.games) + foldersBesideMerlon() + foldersOnShelves(system))
        folders += {game, game + "/base", game + "/rerelease"};
    return folders;
}

}  // namespace

std::string installedProgram(const std::string& name) {
    const QString program = QString::fromStdString(name);
    if (const QString onPath = QStandardPaths::findExecutable(program); !onPath.isEmpty()) return onPath.toStdString();
    const SystemFolders system = systemFolders(QDir::homePath().toStdString());
    return QStandardPaths::findExecutable(
               program, listOfFolders(system.programs) + foldersBesideMerlon() + foldersOnShelves(system))
        .toStdString();
}

std::vector<std::string> installedGames(const std::vector<std::string>& names) {
    const QStringList folders = foldersOfGames();
    std::vector<std::string> paths;
    for (const std::string& name : names) {
        for (const QString& folder : folders) {
            const QFileInfoList found = QDir(folder).entryInfoList({QString::fromStdString(name)}, QDir::Files);
            if (found.empty()) continue;
            paths.push_back(found[0].absoluteFilePath().toStdString());
            break;
        }
    }
    return paths;
}

std::vector<std::string> steamLibrariesIn(const std::string& text) {
    static const QRegularExpression entry(R"re("path"\s+"([^"]+)")re");
    std::vector<std::string> libraries;
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromStdString(text)))
        libraries.push_back(match.captured(1).replace(R"(\\)", "/").toStdString());
    return libraries;
}

}  // namespace merlon
