#include "core/storage/resource_notes.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <cmath>

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/storage/stored_paths.h"

namespace merlon {
namespace {

std::string notesOf(const std::string& wad) { return realPath(wad) + ".resources"; }

/// A map's note is a list of paths, or an object with that list as its "resources", a "game" and "tracings".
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

QJsonObject tracingNote(const Object& object, const std::string& wad) {
    const Extras& own = *object.component(component::kTracing);
    QJsonObject note{{"file", QString::fromStdString(storedPath(own.text(property::kFile), wad))},
                     {"x", toUnits(object.at.x)},
                     {"y", toUnits(object.at.y)},
                     {"angle", object.angle},
                     {"scale", object.scale[0]},
                     {"hidden", object.hidden},
                     {"locked", object.locked}};
    for (const std::string_view key : {property::kWidth, property::kOpacity}) {
        if (own.find(key)) note[QLatin1String(key.data(), std::ssize(key))] = own.number(key);
    }
    return note;
}

Object tracingFrom(const QJsonValue& note, const std::string& wad) {
    Extras own;
    own.set(property::kFile, resolvedPath(note["file"].toString().toStdString(), wad));
    for (const std::string_view key : {property::kWidth, property::kOpacity}) {
        if (const QJsonValue value = note[QLatin1String(key.data(), std::ssize(key))]; value.isDouble())
            own.set(key, value.toDouble());
    }
    const double scale = std::clamp(note["scale"].toDouble(1), 1e-3, 1e3);
    Object object{.at = pointAt(note["x"].toDouble(), note["y"].toDouble()),
                  .angle = std::fmod(note["angle"].toDouble(), 360),
                  .scale = {scale, scale, scale},
                  .hidden = note["hidden"].toBool(),
                  .locked = note["locked"].toBool()};
    object.setComponent(component::kTracing, own);
    return object;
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
    for (const auto& tracing : notes->value(name)["tracings"].toArray())
        note.tracings.push_back(tracingFrom(tracing, wad));
    return note;
}

Status writeNote(const std::string& wad, const std::string& map, const MapNote& note) {
    const std::string path = notesOf(wad);
    const Result<QJsonObject> old = readNotes(path);
    if (!old) return old.error();
    QJsonArray paths;
    for (const std::string& resource : note.resources) paths << QString::fromStdString(storedPath(resource, wad));
    QJsonObject notes = *old;
    QJsonObject own{{"resources", paths}};
    if (!note.game.empty()) own["game"] = QString::fromStdString(note.game);
    QJsonArray tracings;
    for (const Object& tracing : note.tracings) tracings << tracingNote(tracing, wad);
    if (!tracings.empty()) own["tracings"] = tracings;
    notes[QString::fromStdString(map)] = own.size() == 1 ? QJsonValue(paths) : own;
    if (std::all_of(notes.constBegin(), notes.constEnd(),
                    [](const QJsonValue& list) { return list.isArray() && list.toArray().empty(); })) {
        QFile::remove(QString::fromStdString(path));
        return {};
    }
    return notes == *old ? Status() : writeFileLike(wad, path, QJsonDocument(notes).toJson().toStdString());
}

}  // namespace merlon
