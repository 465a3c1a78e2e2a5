#include "core/storage/doom_game.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/text.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

/// MAPxx, or an episode and a map.
QRegularExpressionMatch slotIn(const std::string& name) {
    static const QRegularExpression slot(R"(^(?:MAP(\d\d)|E(\d)M(\d))$)");
    return slot.match(QString::fromStdString(name));
}

bool isLaidOutAsPk3(const std::string& path) {
    const QStringList folders = QDir(QString::fromStdString(path)).entryList(QDir::Dirs);
    const auto holdsPictures = [](const QString& folder) {
        return Archive::isInPictureFolder(folder.toStdString() + '/');
    };
    return formatOf(path) == Format::Pk3 || std::any_of(folders.begin(), folders.end(), holdsPictures);
}

}  // namespace

GameFiles gameFilesFor(const Level& level, const std::string& slot, bool takesPk3s) {
    GameFiles files{findFreedoom(slot)};
    for (const std::string& path : level.settings->resources) {
        if (isGameFile(path)) {
            files.game = path;
        } else if (isWadFile(path) || (takesPk3s && isLaidOutAsPk3(path))) {
            files.patches.push_back(path);
        }
    }
    return files;
}

std::string slotFor(const Level& level) {
    constexpr int kMapsInAnEpisode = 9;
    const std::string& name = level.origin->mapName;
    const QRegularExpressionMatch slot = slotIn(name);
    const std::vector<std::string>& resources = level.settings->resources;
    const auto game = std::find_if(resources.rbegin(), resources.rend(), isGameFile);
    const Result<Wad> wad = slot.hasMatch() && game != resources.rend() ? readWad(*game) : Error();
    const bool isEpisodic = name[0] == 'E';
    if (!wad || wad->find(isEpisodic ? "E1M1" : "MAP01") || !wad->find(isEpisodic ? "MAP01" : "E1M1")) return name;
    if (isEpisodic) {
        const int number = (slot.captured(2).toInt() - 1) * kMapsInAnEpisode + slot.captured(3).toInt();
        return QString("MAP%1").arg(std::max(number, 1), 2, 10, QChar('0')).toStdString();
    }
    const int place = std::max(slot.captured(1).toInt() - 1, 0);
    return QString("E%1M%2").arg(place / kMapsInAnEpisode + 1).arg(place % kMapsInAnEpisode + 1).toStdString();
}

std::string findDoomEngine() {
    for (const char* name : {"dsda-doom", "gzdoom", "woof", "prboom-plus", "crispy-doom", "chocolate-doom"}) {
        for (const QStringList& folders : {QStringList(), QStringList{"/usr/games", "/usr/local/games"}}) {
            if (const QString path = QStandardPaths::findExecutable(name, folders); !path.isEmpty())
                return path.toStdString();
        }
    }
    return {};
}

Result<std::vector<std::string>> prepareForEngine(const Level& level, const std::string& source, const std::string& wad,
                                                  const std::string& engine, Warnings& warnings) {
    Level slotted = level;
    if (!slotIn(level.origin->mapName).hasMatch()) slotted.origin = Origin();
    const std::string name = slotFor(slotted);
    const GameFiles files = gameFilesFor(level, name, level.origin->format != MapFormat::Doom);
    if (files.game.empty())
        return Error{"there is no Doom game to play it with: install Freedoom, or add a game's WAD to the resources"};
    if (!level.playerStart()) return Error{"the level has no start for player 1"};
    QFile::remove(QString::fromStdString(wad));
    Result<Warnings> saved = saveLevel(wad, level, {.map = name, .trust = Trust::everything(), .source = source});
    if (!saved) return saved.error();
    warnings = *std::move(saved);

    // These two keep Doom's own way of loading, in which a patch cannot add flats or sprites, unless they are told to
    // merge.
    const std::string program = lowerCase(QFileInfo(QString::fromStdString(engine)).fileName().toStdString());
    const bool merges = program.starts_with("chocolate") || program.starts_with("crispy");
    std::vector<std::string> arguments{"-iwad", files.game, merges ? "-merge" : "-file"};
    std::copy_if(files.patches.begin(), files.patches.end(), std::back_inserter(arguments),
                 [&](const std::string& patch) { return source.empty() || realPath(patch) != realPath(source); });
    arguments.insert(arguments.end(), {wad, "-warp"});
    for (const QString& number : slotIn(name).capturedTexts().mid(1)) {
        if (!number.isEmpty()) arguments.push_back(std::to_string(number.toInt()));
    }
    return arguments;
}

}  // namespace merlon
