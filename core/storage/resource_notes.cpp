#include "core/storage/resource_notes.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/storage/stored_paths.h"

namespace merlon {
namespace {

std::string notesOf(const std::string& wad) { return realPath(wad) + ".resources"; }

/// A list of paths for each map's name.
Result<QJsonObject> readNotes(const std::string& path) {
    if (!fileExists(path)) return QJsonObject();
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    QJsonParseError fault{};
    const QJsonDocument file = QJsonDocument::fromJson(QByteArray::fromStdString(decodedText(*bytes)), &fault);
    if (fault.error != QJsonParseError::NoError)
        return Error{"it is not JSON: " + fault.errorString().toStdString()}.in(path);
    const QJsonObject spelled = file.object();
    QJsonObject notes;
    for (const QString& map : spelled.keys()) notes[map.trimmed().toUpper()] = spelled[map];
    const auto isListOfPaths = [](const QJsonValue& list) {
        const QJsonArray paths = list.toArray();
        return list.isArray() &&
               std::all_of(paths.begin(), paths.end(), [](const QJsonValue& path) { return path.isString(); });
    };
    if (file.isObject() && std::all_of(notes.constBegin(), notes.constEnd(), isListOfPaths)) return notes;
    return Error{"it must give a list of paths for each map's name"}.in(path);
}

}  // namespace

Result<std::vector<std::string>> notedResources(const std::string& wad, const std::string& map) {
    const Result<QJsonObject> notes = readNotes(notesOf(wad));
    if (!notes) return notes.error();
    std::vector<std::string> paths;
    if (notes->empty()) return paths;
    const QString name = QString::fromStdString(map);
    for (const auto& path : notes->value(notes->contains(name) ? name : notes->keys()[0]).toArray())
        paths.push_back(resolvedPath(path.toString().toStdString(), wad));
    return paths;
}

Status noteResources(const std::string& wad, const std::string& map, const std::vector<std::string>& resources) {
    const std::string path = notesOf(wad);
    const Result<QJsonObject> old = readNotes(path);
    if (!old) return old.error();
    QJsonArray paths;
    for (const std::string& resource : resources) paths << QString::fromStdString(storedPath(resource, wad));
    QJsonObject notes = *old;
    notes[QString::fromStdString(map)] = paths;
    if (std::all_of(notes.constBegin(), notes.constEnd(),
                    [](const QJsonValue& list) { return list.toArray().empty(); })) {
        QFile::remove(QString::fromStdString(path));
        return {};
    }
    return notes == *old ? Status() : writeFileLike(wad, path, QJsonDocument(notes).toJson().toStdString());
}

}  // namespace merlon
