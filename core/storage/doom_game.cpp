#include "core/storage/doom_game.h"

#include <QDir>
#include <QRegularExpression>

#include "core/base/text.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/project.h"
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
    const QStringList files = QDir(QString::fromStdString(path)).entryList(QDir::Files);
    const auto isModLump = [](const QString& file) { return Archive::isModLump(file.toStdString()); };
    return formatOf(path) == Format::Pk3 || std::any_of(folders.begin(), folders.end(), holdsPictures) ||
           std::any_of(files.begin(), files.end(), isModLump);
}

}  // namespace

GameFiles gameFilesFor(const Level& level, const GameConfig& game, const std::string& slot, bool takesPk3s) {
    GameFiles files{standInIwad(game, slot)};
    for (const std::string& path : resourcesOf(level)) {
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
    std::vector<std::string> resources = resourcesOf(level);
    // Without an IWAD among them, the one that stands in counts.
    if (const Result<DefinitionsPtr> own =
            level.origin->game.empty() ? Error() : gameNamed(level.origin->game, level.settings->project))
        resources.insert(resources.begin(), standInIwad((*own)->game, name));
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

bool isForZDoom(const GameConfig& game, MapFormat format) {
    if (game.isMerlons() || !game.has(format)) return format != MapFormat::Doom;
    return game.has(MapFormat::Udmf);
}

std::vector<std::string> warpNumbersOf(const std::string& slot) {
    std::vector<std::string> numbers;
    for (const QString& number : slotIn(slot).capturedTexts().mid(1)) {
        if (!number.isEmpty()) numbers.push_back(std::to_string(number.toInt()));
    }
    return numbers;
}

}  // namespace merlon
