#include "core/storage/doom_game.h"

#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/text.h"
#include "core/formats/textures/embedding.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"

namespace merlon {

std::vector<std::string> gameFilesFor(const Level& level) {
    std::vector<std::string> files{findFreedoom(level.origin->mapName)};
    for (const std::string& path : level.settings->resources) {
        QFile file(QString::fromStdString(path));
        const QByteArray kind = file.open(QIODevice::ReadOnly) ? file.read(4) : QByteArray();
        if (kind == "IWAD") files[0] = path;
        if (kind == "PWAD") files.push_back(path);
    }
    return files[0].empty() ? std::vector<std::string>() : files;
}

Result<std::string> withOwnTextures(std::string wad, const Level& level, Warnings& warnings) {
    const std::vector<std::string> starters = starterTexturesIn(level);
    const std::vector<std::string>& resources = level.settings->resources;
    if (starters.empty() && std::all_of(resources.begin(), resources.end(),
                                        [](const std::string& path) { return extensionOf(path) == "wad"; }))
        return wad;
    std::vector<NamedArchive> archives;
    for (const std::string& path : gameFilesFor(level)) {
        if (Result<Archive> archive = openResource(path)) archives.push_back({path, *std::move(archive)});
    }
    if (archives.empty()) {
        if (!starters.empty())
            warnings.push_back(
                "no Doom game is installed or among the resources to give a palette, so these starter textures are not "
                "in the WAD: " +
                listed(starters));
        return wad;
    }
    const Result<Wad> parsed = Wad::parse(std::move(wad));
    if (!parsed) return parsed.error();
    archives.emplace_back().archive.add(*parsed);
    Warnings unheeded;
    const Result<std::vector<Lump>> lumps =
        lumpsForTextures(level, loadAssets(level, unheeded)->textures, archives, warnings);
    if (!lumps)
        warnings.push_back("the level's own textures are not in the WAD, since the game's lists cannot be read: " +
                           lumps.error().message);
    return parsed->withPictures(lumps ? *lumps : std::vector<Lump>());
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

Result<std::vector<std::string>> prepareForEngine(const Level& level, const std::string& wad, Warnings& warnings) {
    const std::vector<std::string> files = gameFilesFor(level);
    if (files.empty())
        return Error{"there is no Doom game to play it with: install Freedoom, or add a game's WAD to the resources"};
    if (!level.playerStart()) return Error{"the level has no start for player 1"};
    static const QRegularExpression slot(R"(^(?:MAP(\d\d)|E(\d)M(\d))$)");
    const QRegularExpressionMatch match = slot.match(QString::fromStdString(level.origin->mapName));
    QFile::remove(QString::fromStdString(wad));
    Result<Warnings> saved = saveLevel(wad, level, {match.hasMatch() ? level.origin->mapName : "MAP01"});
    if (!saved) return saved.error();
    warnings = *std::move(saved);

    std::vector<std::string> arguments{"-iwad", files[0], "-file"};
    arguments.insert(arguments.end(), files.begin() + 1, files.end());
    arguments.insert(arguments.end(), {wad, "-warp"});
    for (const QString& number : match.hasMatch() ? match.capturedTexts().mid(1) : QStringList{"1"}) {
        if (!number.isEmpty()) arguments.push_back(std::to_string(number.toInt()));
    }
    return arguments;
}

}  // namespace merlon
