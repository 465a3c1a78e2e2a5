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

/// A map's note is a list of paths, or an object with that list as its "resources", and a "game".
QJsonValue pathsIn(const QJsonValue& note) { return note.isObject() ? note["resources"] : note; }

/// A note for each map's name.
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
    const auto isListOfPaths = [](const QJsonValue& note) {
        const QJsonValue list = pathsIn(note);
        const QJsonArray paths = list.toArray();
        return list.isArray() &&
               std::all_of(paths.begin(), paths.end(), [](const QJsonValue& path) { return path.isString(); });
    };
    if (file.isObject() && std::all_of(notes.constBegin(), notes.constEnd(), isListOfPaths)) return notes;
    return Error{"it must give a list of paths for each map's name"}.in(path);
}

}  // namespace

Result<MapNote> noteOf(const std::string& wad, const std::string& map) {
    const Result<QJsonObject> notes = readNotes(notesOf(wad));
    if (!notes) return notes.error();
    if (notes->empty()) return MapNote();
    const QString name = QString::fromStdString(map);
    const QJsonValue own = notes->value(notes->contains(name) ? name : notes->keys()[0]);
    MapNote note{.game = own["game"].toString().trimmed().toLower().toStdString()};
    for (const auto& path : pathsIn(own).toArray())
        note.resources.push_back(resolvedPath(path.toString().toStdString(), wad));
    return note;
}

Status writeNote(const std::string& wad, const std::string& map, const MapNote& note) {
    const std::string path = notesOf(wad);
    const Result<QJsonObject> old = readNotes(path);
    if (!old) return old.error();
    QJsonArray paths;
    for (const std::string& resource : note.resources) paths << QString::fromStdString(storedPath(resource, wad));
    QJsonObject notes = *old;
    notes[QString::fromStdString(map)] =
        note.game.empty() ? QJsonValue(paths)
                          : QJsonObject{{"game", QString::fromStdString(note.game)}, {"resources", paths}};
    if (std::all_of(notes.constBegin(), notes.constEnd(),
                    [](const QJsonValue& list) { return list.isArray() && list.toArray().empty(); })) {
        QFile::remove(QString::fromStdString(path));
        return {};
    }
    return notes == *old ? Status() : writeFileLike(wad, path, QJsonDocument(notes).toJson().toStdString());
}

}  // namespace merlon
