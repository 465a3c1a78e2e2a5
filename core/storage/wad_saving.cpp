#include "core/storage/wad_saving.h"

#include <QDir>
#include <QLockFile>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/export/wad/lowering.h"
#include "core/formats/pk3/pk3.h"
#include "core/formats/registry.h"
#include "core/formats/wad/kept_lumps.h"
#include "core/formats/wad/nodes.h"
#include "core/storage/asset_loading.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/node_builder.h"
#include "core/storage/project.h"
#include "core/storage/resource_notes.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

bool isSameFile(const std::string& a, const std::string& b) {
    return !a.empty() && !b.empty() && realPath(a) == realPath(b);
}

/// What is at the path now. A file that is no WAD at all is replaced, but a damaged WAD or a game is not.
Result<std::optional<Wad>> existingWad(const std::string& path, const std::string& map) {
    if (path.empty() || !fileExists(path)) return std::optional<Wad>();
    if (formatOf(path) == Format::Pk3) return readMapInPk3(path, map);
    if (isGameFile(path))
        return Error{"it is a whole game, which is never written over: save the map to a WAD of its own"}.in(path);
    Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    if (!Wad::looksLikeOne(*bytes)) return std::optional<Wad>();
    const Result<Wad> wad = Wad::parse(*std::move(bytes));
    if (!wad) return Error{"its other lumps could not be kept: " + wad.error().message}.in(path);
    return std::optional(*wad);
}

/// Whether the file is in the `maps` folder of one of the level's resources, as a ZDoom project keeps its maps.
bool livesInProject(const std::string& path, const Level& level) {
    const QDir folder = QFileInfo(QString::fromStdString(realPath(path))).dir();
    const std::string project = QFileInfo(folder.path()).path().toStdString();
    const std::vector<std::string> resources = resourcesOf(level);
    return !path.empty() && folder.dirName().toLower() == "maps" &&
           std::any_of(resources.begin(), resources.end(),
                       [&](const std::string& own) { return isSameFile(own, project); });
}

/// Whether the file is to be a new PK3 with all that the level's own has.
bool isCopyOfPk3(const std::string& path, const SaveOptions& options) {
    return formatOf(path) == Format::Pk3 && !fileExists(path) && formatOf(options.source) == Format::Pk3 &&
           fileExists(options.source);
}

/// Adds the files to the folder whose `maps` holds that map, unless they are there.
Status addToProjectOf(const std::string& map, const std::map<std::string, std::string>& files) {
    const QDir project(QFileInfo(QFileInfo(QString::fromStdString(realPath(map))).path()).path());
    for (const auto& [name, bytes] : files) {
        const QString path = project.filePath(QString::fromStdString(name));
        project.mkpath(QFileInfo(path).path());
        if (Status written = QFileInfo::exists(path) ? Status() : writeFile(path.toStdString(), bytes); !written)
            return written;
    }
    return {};
}

/// Writes the WAD as the file, or into it when that is a PK3. The pictures go into the project around it.
Status writeMapFile(const std::string& path, const std::string& name, const std::string& wad,
                    const std::map<std::string, std::string>& pictures, const SaveOptions& options,
                    const Progress& progress) {
    if (formatOf(path) != Format::Pk3) {
        const Status added = addToProjectOf(path, pictures);
        return added ? writeFile(path, wad, progress) : added;
    }
    const std::string& around = isCopyOfPk3(path, options) ? options.source : path;
    Result<std::string> bytes = fileExists(around) ? readFile(around) : std::string();
    if (!bytes) return bytes.error();
    bytes = pk3WithMap(*std::move(bytes), name, wad, pictures);
    return bytes ? writeFile(path, *bytes, progress) : bytes.error().in(path);
}

/// Where a map is to go, and what will be around it there.
struct Destination {
    std::string name;
    MapFormat format;
    EngineFiles engine;
    /// The WAD that the level came from, when it is another.
    std::optional<Wad> source;
    /// The level's resources, without the WADs whose lumps this one has.
    std::vector<std::string> otherResources;
};

/// The source's lumps as a new WAD takes them over. The level's own map keeps its place unless it changes its name.
Wad broughtAlong(const Wad& source, const Level& level, const std::string& name, bool onlyMap) {
    Wad wad = source;
    const std::vector<Wad::Map> maps = source.maps();
    for (auto map = maps.rbegin(); map != maps.rend(); ++map) {
        const bool isOwn = map->name == level.origin->mapName;
        if (isOwn ? map->name != name : onlyMap) wad = wad.without(map->first, map->count);
    }
    return wad;
}

void reportLumpsLeftBehind(const Wad& source, const Wad& host, const std::string& sourcePath, Losses& losses) {
    Archive own;
    own.add(source);
    std::vector<std::string> names;
    for (const Archive::File& file : own.files) {
        if (!host.find(file.name)) names.push_back(file.name);
    }
    if (!names.empty())
        losses.push_back(
            {tr("a WAD that is there already takes only the map and its textures, and lacks these lumps of %1: %2",
                QFileInfo(QString::fromStdString(sourcePath)).fileName().toStdString(), listed(names))});
}

Result<Destination> destinationOf(const std::string& path, const Level& level, const GameConfig& game,
                                  const SaveOptions& options, Losses& losses) {
    const bool isPk3 = formatOf(path) == Format::Pk3;
    // What lies around a map in a WAD has no place beside it in a PK3.
    const bool isFromWad = formatOf(options.source) == Format::Wad && !isPk3;
    Destination to{upperCase(options.map), options.format.value_or(level.origin->format)};
    if (to.name.empty()) to.name = holdsMaps(options.source) ? level.origin->mapName : slotFor(level);
    const Result<std::optional<Wad>> existing = existingWad(path, to.name);
    if (!existing) return existing.error();
    if (isFromWad && !isSameFile(options.source, path) && fileExists(options.source)) {
        const Result<Wad> source = readWad(options.source);
        if (!source) return source.error();
        to.source = *source;
    }
    const bool isFromPatch = to.source && !to.source->isGame();
    const bool bringsLumps = isFromPatch && !*existing;
    EngineFiles& engine = to.engine;
    engine.host =
        OwnLumps(bringsLumps ? broughtAlong(*to.source, level, to.name, options.onlyMap) : existing->value_or(Wad()));
    if (isFromPatch && !bringsLumps) reportLumpsLeftBehind(*to.source, engine.host.rest, options.source, losses);
    engine.isInProject = isPk3 || livesInProject(path, level);
    engine.hasOneListOnly = !engine.isInProject && !isForZDoom(game, to.format);

    const GameFiles files = gameFilesFor(level, game, to.name, !engine.hasOneListOnly);
    const auto load = [&](const std::string& file) {
        engine.resources.emplace(file);
        if (const Result<Wad> wad = isWadFile(file) ? readWad(file) : Error()) engine.wads.push_back(*wad);
    };
    if (!files.game.empty()) load(files.game);
    const bool hasGame = !engine.wads.empty();
    const std::vector<std::string>& own = level.settings->resources;
    for (const std::string& file : resourcesOf(level)) {
        const bool isSource = isFromPatch && isSameFile(file, options.source);
        if (isSameFile(file, path) || (isSource && bringsLumps) ||
            (isSameFile(file, options.source) && isCopyOfPk3(path, options))) {
            engine.resources.emplace(file);
            continue;
        }
        if (std::count(own.begin(), own.end(), file) > 0 && realPath(file) != modFolderAround(path))
            to.otherResources.push_back(file);
        if (isSource) {
            engine.leftBehind = Name(file);
        } else if (std::find(files.patches.begin(), files.patches.end(), file) != files.patches.end()) {
            load(file);
        }
    }
    engine.wads.push_back(engine.host.rest);
    if (!hasGame) engine.wads.clear();
    return to;
}

/// Gives the map the nodes that it had, while those still hold, or else new ones.
void addNodes(std::vector<Lump>& map, const Level& level, const Destination& to, bool builds, Warnings& warnings,
              const Progress& progress) {
    KeptLumps kept;
    if (const Result<Wad::Map> old = to.source ? to.source->findMap(level.origin->mapName) : Error()) {
        kept = KeptLumps(map, *to.source, *old);
    } else if (const Result<Wad::Map> namesake = to.engine.host.rest.findMap(to.name)) {
        kept = KeptLumps(map, to.engine.host.rest, *namesake);
    }
    if (builds && !kept.hasNodes() && !level.walls.empty()) {
        // Work is never left unsaved for the want of nodes.
        Result<std::vector<Lump>> complete =
            hasNodeBuilder() ? buildNodes(map, progress) : Error{"the program zdbsp is not installed"};
        if (complete) {
            map = *std::move(complete);
        } else {
            warnings.push_back("the map has no nodes, which most engines need: " + complete.error().message);
        }
    }
    kept.addTo(map);
}

/// Two programs that each read the WAD and wrote it back with their own map would lose one of them.
Status waitForTurn(QLockFile& lock, const Progress& progress) {
    constexpr int kTriesInTenMinutes = 3000;
    // However long a node builder takes, a lock is stale only once its process is gone.
    lock.setStaleLockTime(0);
    for (int tries = 0; !lock.tryLock(200) && lock.error() == QLockFile::LockFailedError; ++tries) {
        if (!goesOn(progress, 0)) return cancelled();
        if (tries == kTriesInTenMinutes)
            return Error{"another program is writing it, and holds " + lock.fileName().toStdString()};
    }
    // Where no lock can be made, neither can the file, and writing that gives the better reason.
    return {};
}

}  // namespace

Result<Warnings> saveWad(const std::string& path, const Level& level, const SaveOptions& options,
                         const Progress& progress) {
    QLockFile lock(QString::fromStdString(realPath(path) + ".lock"));
    if (const Status turn = waitForTurn(lock, progress); !turn) return turn.error().in(path);
    Losses losses;
    const DefinitionsPtr game = gameOf(level);
    const Result<Destination> to = destinationOf(path, level, game->game, options, losses);
    if (!to) return to.error();
    // The slot decides which Freedoom stands in for a game that the level does not name.
    Level named = options.nodes && hasNodeBuilder() ? withoutNodeVertices(level) : level;
    Origin origin = *level.origin;
    origin.mapName = to->name;
    named.origin = std::move(origin);
    Warnings warnings;
    const AssetsPtr assets = loadAssets(named, warnings, game->game.name);
    Result<LoweredMap> map = lowerToWad(named, to->name, to->format, *assets, to->engine, losses);
    if (!map) return map.error().in(path);
    if (const Status trusted = options.trust.check(map->embedding.files()); !trusted) return trusted.error().in(path);
    Warnings missing = std::exchange(warnings, {});
    checkTextures(named, *assets, missing);
    for (std::string& message : missing) losses.push_back({.message = std::move(message), .isSlight = true});
    if (options.accepts && !options.accepts(losses)) return cancelled().in(path);
    for (const Loss& loss : losses) warnings.push_back(loss.message);

    addNodes(map->lumps, level, *to, options.nodes, warnings, partOf(progress, 0.2, 0.8));
    const Result<std::vector<Lump>> own = map->embedding.lumps();
    if (!own) return own.error().in(path);
    if (const Status written = writeMapFile(path, to->name, to->engine.host.rest.withMap(map->lumps, *own),
                                            map->embedding.projectFiles(), options, progress);
        !written)
        return written.error();
    // A WAD is for an engine, whatever the level was for.
    const bool notesGame = level.settings->project.empty() && !game->game.isMerlons() && game->game.has(to->format);
    MapNote note{to->otherResources, notesGame ? level.origin->game : ""};
    for (const auto& [id, object] : level.objects) {
        if (object.isTracing()) note.tracings.push_back(object);
    }
    if (const Status noted = writeNote(path, to->name, note); !noted)
        warnings.push_back("the map's game and resources will not be remembered: " + noted.error().message);
    return warnings;
}

std::vector<Problem> findWadProblems(const Topology& topology, const Assets& assets, const std::string& path,
                                     const SaveOptions& options) {
    const Level& level = topology.level();
    Losses losses;
    const Result<Destination> to =
        destinationOf(isGameFile(path) ? "" : path, level, assets.definitions.game, options, losses);
    const Result<LoweredMap> map =
        to ? lowerToWad(level, to->name, to->format, assets, to->engine, losses) : to.error();
    std::vector<Problem> problems;
    const auto add = [&](const std::string& message, bool isError, std::vector<Item> items) {
        // Lowering adds walls and things of its own.
        std::erase_if(items, [&](const Item& item) { return !item.existsIn(level); });
        const Point at = items.empty() ? level.bounds().centre() : placeOf(topology, items[0]);
        problems.push_back({Problem::Kind::LostInWad, isError, upperCase(message.substr(0, 1)) + message.substr(1),
                            level.bounds().empty() ? Point() : at, std::move(items)});
    };
    if (!map) add(tr("it cannot be saved as this WAD: %1", map.error().message), true, {});
    for (Loss& loss : losses) {
        if (!loss.isSlight) add(loss.message, false, std::move(loss.items));
    }
    return problems;
}

}  // namespace merlon
