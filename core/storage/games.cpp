#include "core/storage/games.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <algorithm>
#include <mutex>

#include "core/base/text.h"
#include "core/formats/definitions/definitions_file.h"
#include "core/formats/mods/dehacked.h"
#include "core/formats/refusal.h"
#include "core/storage/files.h"
#include "core/storage/installed.h"

namespace merlon {
namespace {

/// The paths of files, by their names in lower case and without `.json`.
using Configurations = std::map<std::string, std::string>;

const std::vector<Family>& families() {
    static const std::vector<Family> all = readFamilies(*readFile(":/definitions/families.json"));
    return all;
}

Configurations ownConfigurations(const std::string& project) {
    QStringList folders{QString::fromStdString(userGamesFolder())};
    if (!project.empty()) folders << QFileInfo(QString::fromStdString(project)).dir().filePath("games");
    Configurations found;
    for (const QString& folder : folders) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files))
            found[file.completeBaseName().toLower().toStdString()] = file.filePath().toStdString();
    }
    return found;
}

Result<DefinitionsPtr> loadGame(const std::string& name, const Configurations& own) {
    Definitions definitions;
    std::set<std::string> included;
    // What engines are told can make them run anything, and a project may be a stranger's.
    std::pair trusted(definitions.engines, definitions.game.engineArguments);
    Includer include;
    include = [&](const std::string& part) -> Status {
        // One of the user's may take a built-in one's name, and include that.
        const bool isOwn = own.contains(part) && included.insert(own.at(part)).second;
        std::string path = isOwn ? own.at(part) : ":/games/" + part + ".json";
        if (!isOwn && !fileExists(path)) path = ":/definitions/" + part + ".json";
        if (!isOwn && !fileExists(path))
            return own.contains(part) ? Status()
                                      : Error{"it includes \"" + part + "\", and there is none of that name"};
        if (!isOwn && !included.insert(path).second) return {};
        const Result<std::string> bytes = readFile(path);
        if (!bytes) return bytes.error();
        const Status read = readDefinitions(*bytes, definitions, include);
        if (isOwn && !liesIn(path, userGamesFolder())) {
            std::tie(definitions.engines, definitions.game.engineArguments) = trusted;
        } else {
            trusted = {definitions.engines, definitions.game.engineArguments};
        }
        return read ? read : read.error().in(path);
    };
    // No level can be shown without these.
    for (const std::string& part : {std::string("components"), name}) {
        if (const Status read = include(part); !read) return read.error();
    }
    definitions.game.name = name;
    if (definitions.game.title.empty()) definitions.game.title = name;
    return std::make_shared<const Definitions>(std::move(definitions));
}

const Family& familyOf(const Level& level, std::span<const NamedArchive> resources) {
    const auto iwad = std::find_if(resources.rbegin(), resources.rend(),
                                   [](const NamedArchive& resource) { return resource.archive.isGame; });
    const auto isOwn = [&](const Family& family) {
        if (iwad == resources.rend()) return family.games[0] == lowerCase(level.origin->keys.text("namespace"));
        return std::all_of(family.marks.begin(), family.marks.end(),
                           [&](const std::string& mark) { return iwad->archive.has(mark); });
    };
    return *std::find_if(families().begin(), families().end() - 1, isOwn);
}

/// What a level and its mods ask of a game.
class Needs {
public:
    Needs(const Level& level, std::span<const NamedArchive> resources) : hasSlabs_(level.slabCount() > 0) {
        for (const auto& [id, object] : level.objects) things_.insert(object.thingType());
        for (const auto& [id, sector] : level.sectors) effects_.insert(sector.special);
        for (const auto& [id, wall] : level.walls) {
            actions_.insert(wall.action.special);
            for (const Extra& extra : wall.extras) wallFlags_.insert(extra.key.text());
        }
        for (std::set<int>* numbers : {&things_, &effects_, &actions_}) numbers->erase(0);
        for (const auto& [name, archive] : resources) {
            for (const Archive::File& file : archive.files) {
                if (!archive.isGame) note(file);
            }
        }
    }

    [[nodiscard]] std::size_t unmetBy(const Definitions& game, const Origin& origin) const {
        const Numbering& numbering = game.numbering(origin);
        std::size_t unmet = isForMbf21_ && !game.hasWallFlag("blocklandmonsters");
        unmet += hasSlabs_ && !game.game.holds(Feature::Slabs, origin.format);
        // A thing that no game knows may be a mod's, if the game reads that.
        const bool mayBeDeclared = declaresThings_ && game.game.reads.contains("decorate");
        for (const int type : things_) unmet += !game.things.contains(type) && !mayBeDeclared;
        for (const int special : actions_) unmet += !numbering.action(special);
        for (const int special : effects_) unmet += numbering.effect(special).empty();
        for (const std::string& key : wallFlags_) unmet += !game.hasWallFlag(key);
        for (const std::string& kind : lumps_) unmet += !game.game.reads.contains(kind);
        return unmet;
    }

private:
    void note(const Archive::File& file) {
        // Many WADs for Boom have a MAPINFO or a DECORATE as well, for ZDoom's sake, so those alone prove nothing.
        declaresThings_ |= file.isLump("DECORATE") || file.isLump("ZSCRIPT");
        for (const char* lump : {"ANIMATED", "UMAPINFO", "TEXTURES", "MODELDEF"}) {
            if (file.isLump(lump)) lumps_.insert(lowerCase(lump));
        }
        // Only ZDoom finds a map in a folder.
        if (lowerCase(file.path).starts_with("maps/")) lumps_.insert("zscript");
        if (const Result<std::string> patch = file.isLump("DEHACKED") ? file.read() : Error())
            isForMbf21_ |= isMbf21Patch(*patch);
    }

    std::set<int> things_;
    std::set<int> actions_;
    std::set<int> effects_;
    std::set<std::string> wallFlags_;
    std::set<std::string> lumps_;
    bool hasSlabs_;
    bool declaresThings_ = false;
    bool isForMbf21_ = false;
};

}  // namespace

std::string userGamesFolder() {
    // The editor's own data folder, spelled out because the command line and the library have no name with Qt.
    return (QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Merlon/merlon/games")
        .toStdString();
}

std::vector<std::string> gameNames(const std::string& project) {
    std::vector<std::string> names{std::string(kMerlonGame)};
    for (auto family = families().rbegin(); family != families().rend(); ++family)
        names.insert(names.end(), family->games.begin(), family->games.end());
    for (const auto& [name, path] : ownConfigurations(project)) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    }
    return names;
}

Result<DefinitionsPtr> gameNamed(const std::string& name, const std::string& project) {
    const std::string plain = lowerCase(trimmed(name));
    const std::vector<std::string> names = gameNames(project);
    if (std::find(names.begin(), names.end(), plain) == names.end())
        return Error{"there is no game configuration called \"" + name + "\": there are " + listed(names, 30)};
    const Configurations own = ownConfigurations(project);
    // The user's may have changed since they were last read.
    if (own.empty()) return builtInGame(plain);
    return loadGame(plain, own);
}

DefinitionsPtr builtInGame(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, DefinitionsPtr> loaded;
    const std::scoped_lock lock(mutex);
    if (!loaded.contains(name)) loaded[name] = orRefuse(loadGame(name, {}));
    return loaded[name];
}

std::string leastGameFor(const Level& level, std::span<const NamedArchive> resources) {
    const Needs needs(level, resources);
    std::string best;
    std::size_t fewest = SIZE_MAX;
    for (const std::string& name : familyOf(level, resources).games) {
        const DefinitionsPtr game = builtInGame(name);
        if (!game->game.takes(*level.origin)) continue;
        const std::size_t unmet = needs.unmetBy(*game, *level.origin);
        if (unmet < fewest) best = name;
        fewest = std::min(fewest, unmet);
        if (unmet == 0) break;
    }
    // Only the last family has a game for every format.
    return best.empty() ? families().back().games.back() : best;
}

std::vector<std::string> installedIwads(const GameConfig& game) { return installedGames(game.iwads); }

std::string findFreedoom(const std::string& mapName) {
    static const QRegularExpression episode("^E\\dM\\d", QRegularExpression::CaseInsensitiveOption);
    std::vector<std::string> names{"freedoom2.wad", "freedoom1.wad", "freedm.wad"};
    if (episode.match(QString::fromStdString(mapName)).hasMatch()) std::swap(names[0], names[1]);
    const std::vector<std::string> found = installedGames(names);
    return found.empty() ? std::string() : found[0];
}

std::string standInIwad(const GameConfig& game, const std::string& mapName) {
    if (std::find(game.iwads.begin(), game.iwads.end(), "freedoom2.wad") != game.iwads.end())
        return findFreedoom(mapName);
    const std::vector<std::string> found = installedIwads(game);
    return found.empty() ? std::string() : found[0];
}

}  // namespace merlon
