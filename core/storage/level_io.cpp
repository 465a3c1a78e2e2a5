#include "core/storage/level_io.h"

#include <QDir>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/compile/light/baker.h"
#include "core/edit/games/translation.h"
#include "core/edit/slabs/control_sectors.h"
#include "core/export/model/glb.h"
#include "core/export/model/obj.h"
#include "core/export/model/stl.h"
#include "core/export/used_files.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/registry.h"
#include "core/formats/wad/map.h"
#include "core/scene/facts.h"
#include "core/storage/asset_loading.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/godot_files.h"
#include "core/storage/model_files.h"
#include "core/storage/prefabs.h"
#include "core/storage/project.h"
#include "core/storage/resource_notes.h"
#include "core/storage/resources.h"
#include "core/storage/stored_paths.h"
#include "core/storage/wad_saving.h"

namespace merlon {
namespace {

QDir folderOf(const std::string& path) { return QFileInfo(QString::fromStdString(path)).absoluteDir(); }

template <class Change>
void changeSettings(Level& level, const Change& change) {
    Settings settings = *level.settings;
    change(settings);
    level.settings = std::move(settings);
}

void appendResource(Level& level, const std::string& path) {
    changeSettings(level, [full = absolutePath(path)](Settings& settings) {
        std::erase(settings.resources, full);
        settings.resources.push_back(full);
    });
}

Status appendResources(Level& level, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        if (const Result<Archive> archive = openResource(path); !archive) return archive.error();
        appendResource(level, path);
    }
    return {};
}

void nameGame(Level& level, const std::string& game) {
    Origin origin = *level.origin;
    origin.game = game;
    level.origin = std::move(origin);
}

/// Changes the path of each resource and prefab, and of each file that a component names.
void changePaths(Level& level, const std::function<std::string(const std::string&)>& change) {
    std::map<std::string, std::string> known;
    const auto changed = [&](const std::string& path) {
        return known.contains(path) ? known[path] : known[path] = change(path);
    };
    const auto withPathsChanged = [&](std::string_view type, const Extras& before) {
        Extras after = before;
        for (const auto& [key, value] : before) {
            const auto* text = std::get_if<std::string>(&value);
            if (text && holdsAPath(type, key.text(), *text)) after.set(key.text(), changed(*text));
        }
        return after;
    };
    changeSettings(level, [&](Settings& settings) {
        settings.environment = withPathsChanged(component::kEnvironment, settings.environment);
        for (std::string& resource : settings.resources) resource = changed(resource);
    });
    const Level old = level;
    for (const auto& [id, instance] : old.instances) level.instances.edit(id).file = changed(instance.file);
    for (const auto& [id, object] : old.objects) {
        for (const auto& [type, properties] : *object.components) {
            if (const Extras now = withPathsChanged(type.text(), properties); now != properties)
                level.objects.edit(id).setComponent(type.text(), now);
        }
    }
}

Result<Level> openModel(const std::string& path, const OpenOptions& options) {
    std::vector<std::string> files;
    const Result<Model> read = diskReaders().model({path}, files);
    if (!read) return read.error().in(path);
    Result<Level> level = newLevel(options);
    if (!level) return level;
    Object object = objectFor(path, options.unitsPerMetre);
    Extras model = *object.component(component::kModel);
    if (const Rig& rig = read->rig; rig.isPlain && !rig.animations.empty())
        model.set(property::kAnimation, rig.animations[0].name);
    object.setComponent(component::kModel, model);
    level->objects.add(std::move(object));
    return level;
}

Result<Wad> wadHolding(const std::string& path, const std::string& map) {
    if (formatOf(path) == Format::Wad) return readWad(path);
    const Result<std::optional<Wad>> inner = readMapInPk3(path, map);
    if (!inner) return inner.error();
    if (*inner) return **inner;
    return Error{map.empty() ? "it has no map in a folder called maps"
                             : "it has no map " + map + ": it has " + listed(inspectWad(path)->maps)}
        .in(path);
}

Result<Level> openWad(const std::string& path, const OpenOptions& options) {
    const Result<Wad> wad = wadHolding(path, options.map);
    if (!wad) return wad.error();
    const Result<Wad::Map> map = wad->findMap(options.map);
    Result<Level> level = map ? readMap(*wad, *map) : map.error();
    if (!level) return level.error().in(path);
    OwnLumps(*wad).restoreNames(*level);
    level = withSlabsRestored(*level);
    const Result<MapNote> note = noteOf(path, map->name);
    if (!note) return note.error();
    if (!note->game.empty()) nameGame(*level, note->game);
    for (const Object& tracing : note->tracings) level->objects.add(tracing);
    for (const std::string& resource : note->resources) appendResource(*level, resource);
    if (const Status added = appendResources(*level, options.resources); !added) return added.error();
    const std::string mod = modFolderAround(path);
    const std::vector<std::string>& resources = level->settings->resources;
    const auto isMod = [&](const std::string& resource) { return realPath(resource) == mod; };
    if (!mod.empty() && std::none_of(resources.begin(), resources.end(), isMod)) appendResource(*level, mod);
    Archive own;
    own.add(*wad);
    if (!own.hasContent() && formatOf(path) != Format::Pk3) return level;
    appendResource(*level, path);
    // A game is what other resources patch, so it goes first.
    if (!wad->isGame()) return level;
    changeSettings(*level,
                   [](Settings& s) { std::rotate(s.resources.begin(), s.resources.end() - 1, s.resources.end()); });
    if (!level->origin->game.empty() || level->settings->resources.size() > 1) return level;
    // Its own maps are for its own engine, whatever they hold for a port's sake.
    if (const DefinitionsPtr guess = gameOf(*level); guess->game.reads.contains("zscript")) {
        const Result<DefinitionsPtr> plain = gameNamed(guess->game.family);
        if (plain && (*plain)->game.takes(*level->origin)) nameGame(*level, (*plain)->game.name);
    }
    return level;
}

Result<Level> openMerlon(const std::string& path, const OpenOptions& options) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    Result<Level> level = readLevelFile(*bytes);
    if (!level) return level.error().in(path);
    changePaths(*level, [&](const std::string& stored) { return resolvedPath(stored, path); });
    if (const Status added = appendResources(*level, options.resources); !added) return added.error();
    return level;
}

Status saveMerlon(const std::string& path, Level level, const Progress& progress) {
    changePaths(level, [&](const std::string& absolute) { return storedPath(absolute, path); });
    return writeFile(path, writeLevelFile(level), progress);
}

Level withCurrentPrefabs(const Level& level, const std::string& path, const OpenOptions& options) {
    if (!hasStaleInstances(level)) return level;
    Trust trust;
    trust.addInput(path);
    for (const std::string& place : options.trusted) trust.add(place);
    Warnings unheeded;
    const AssetsPtr assets = loadAssets(level, unheeded);
    const UpdatedPrefabs updated = updatePrefabs(Topology(level), factsOf(*assets), trust);
    if (options.losses) options.losses->insert(options.losses->end(), updated.left.begin(), updated.left.end());
    return updated.topology.level();
}

Result<Level> openLone(const std::string& path, const OpenOptions& options) {
    if (holdsMaps(path)) return openWad(path, options);
    if (formatOf(path) == Format::Merlon) return openMerlon(path, options);
    if (isModelFile(path)) return openModel(path, options);
    return Error{"only levels (" + extensionsInWords(kLevelFile) + "), projects (" + extensionsInWords(kProjectFile) +
                 ") and models (" + extensionsInWords(kModelFile) + ") can be opened"}
        .in(path);
}

}  // namespace

Result<Level> openLevel(const std::string& path, const OpenOptions& options) {
    const bool isProject = formatOf(path) == Format::Project;
    const Result<std::string> projectPath = isProject ? absolutePath(path) : findProject(path);
    const Result<Project> project = projectPath && !projectPath->empty() ? openProject(*projectPath) : Project();
    if (!projectPath || !project) return projectPath ? project.error() : projectPath.error();
    OpenOptions own = options;
    std::string file = path;
    if (isProject) {
        const auto entry = std::find_if(
            project->levels.begin(), project->levels.end(),
            [&](const Project::Entry& level) { return options.map.empty() || level.map == upperCase(options.map); });
        if (entry == project->levels.end())
            return Error{options.map.empty() ? "the project has no levels" : "the project has no map " + options.map}
                .in(path);
        file = entry->file;
        own.map = entry->map;
    }

    Result<Level> level = openLone(file, own);
    if (!level) return level;
    if (!projectPath->empty()) changeSettings(*level, [&](Settings& settings) { settings.project = *projectPath; });
    Losses unheeded;
    for (const std::string& game : {project->game, options.game}) {
        if (!game.empty())
            level = forGame(*level, game, options.game.empty() ? std::nullopt : options.format,
                            options.losses ? *options.losses : unheeded);
        if (!level) return level.error().in(game == options.game ? path : *projectPath);
    }
    return options.updatesPrefabs ? withCurrentPrefabs(*level, file, options) : level;
}

Result<Level> forGame(const Level& level, const std::string& game, std::optional<MapFormat> format, Losses& losses) {
    const Result<DefinitionsPtr> to = gameNamed(game, level.settings->project);
    if (!to) return to.error();
    const GameConfig& config = (*to)->game;
    const MapFormat target = format && config.has(*format) ? *format : formatIn(config, *level.origin);
    DefinitionsPtr from = level.origin->game.empty() ? nullptr : gameOf(level);
    // Where nobody has said what the level is for, and it could be for this game, it is. And a port that has both
    // formats knows more of the old one's numbers than the game that it is a port of.
    const bool isPorted = from && target != level.origin->format && from->game.family == config.family;
    if ((!from || isPorted) && config.takes(*level.origin)) from = *to;
    if (!from) from = gameOf(level);
    Level result = translated(level, *from, **to, target, losses);
    nameGame(result, config.name);
    if (from->game.family != config.family && !config.isMerlons())
        changeSettings(result, [&](Settings& settings) { useTexturesOf(config, settings); });
    return result;
}

Result<Level> newLevel(const OpenOptions& options) {
    Level level;
    if (const Status added = appendResources(level, options.resources); !added) return added.error();
    Losses none;
    if (!options.game.empty()) {
        const Result<DefinitionsPtr> game = gameNamed(options.game, options.project);
        if (!game) return game.error();
        const GameConfig& config = (*game)->game;
        level = translated(level, **game, **game,
                           options.format && config.has(*options.format) ? *options.format : config.formats[0], none);
        nameGame(level, config.name);
    }
    changeSettings(level, [&](Settings& settings) { settings.project = options.project; });
    const std::vector<std::string> resources = resourcesOf(level);
    if (!options.game.empty() || std::any_of(resources.begin(), resources.end(), isGameFile)) {
        const DefinitionsPtr game = gameOf(level);
        changeSettings(level, [&](Settings& settings) { useTexturesOf(game->game, settings); });
    }
    Origin origin = *level.origin;
    origin.mapName = options.map.empty() ? slotFor(level) : upperCase(options.map);
    level.origin = std::move(origin);
    return level;
}

Result<Warnings> saveLevel(const std::string& path, const Level& level, const SaveOptions& options,
                           const Progress& progress) {
    if (!level.settings->project.empty()) {
        const Result<std::string> there = findProject(path);
        if (!there || realPath(*there) != realPath(level.settings->project))
            return saveLevel(path, withoutProject(level), options, progress);
    }
    if (holdsMaps(path)) return saveWad(path, level, options, progress);
    if (formatOf(path) != Format::Merlon)
        return Error{"a level is saved as " + extensionsInWords(kLevelFile) + ", or exported as " +
                     extensionsInWords(kModelExport)}
            .in(path);
    if (const Status saved = saveMerlon(path, level, progress); !saved) return saved.error();
    return Warnings();
}

Result<Warnings> exportModel(const std::string& path, const Scene& scene, const ExportOptions& options,
                             const Progress& progress) {
    if (!isUsedAs(formatOf(path), kModelExport))
        return Error{"a model is exported as " + extensionsInWords(kModelExport)}.in(path);
    const auto& [unitsPerMetre, terrainError, collision, trust] = options;
    const bool isStl = formatOf(path) == Format::Stl;
    const Holding pictures = formatOf(path) == Format::Obj ? Holding::Textures : Holding::Sprites;
    const std::vector<std::string> used = filesUsedBy(scene, isStl ? Holding::Shapes : pictures);
    if (const Status trusted = trust.check(used); !trusted) return trusted.error().in(path);
    const auto write = [&](const std::string& bytes) -> Result<Warnings> {
        if (const Status written = writeFile(path, bytes, progress); !written) return written.error();
        return Warnings();
    };
    if (isStl) return write(writeStl(scene, unitsPerMetre, terrainError));
    const std::string licences = licencesFor(used);
    GlbOptions glb{
        .unitsPerMetre = unitsPerMetre, .terrainError = terrainError, .collision = collision, .copyright = licences};
    if (formatOf(path) == Format::GodotScene) return exportGodotScene(path, scene, glb);
    if (formatOf(path) == Format::Glb) {
        const Result<Lightmap> light = bakedLightOf(scene.topology(), scene.assets(), progress);
        if (!light) return light.error().in(path);
        glb.light = &*light;
        return write(writeGlb(scene, glb));
    }
    const QDir folder = folderOf(path);
    const std::string stem = QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
    ObjFiles files = writeObj(scene, unitsPerMetre, stem, terrainError);
    if (!licences.empty()) files.companions.push_back({stem + "_licence.txt", licences});
    if (!goesOn(progress, 0.8)) return cancelled().in(path);
    if (!folder.exists()) return Error{"cannot be written: its folder does not exist"}.in(path);
    for (const Lump& companion : files.companions) {
        const QFileInfo file(folder.filePath(QString::fromStdString(companion.name)));
        folder.mkpath(file.path());
        if (Status written = writeFile(file.filePath().toStdString(), companion.bytes); !written)
            return written.error();
    }
    return write(files.obj);
}

Result<std::string> exportHeights(const std::string& path, const Terrain& terrain) {
    if (formatOf(path) != Format::Png) return Error{"heights are exported as .png"}.in(path);
    const Result<HeightPicture> picture = writeHeightPicture(terrain);
    if (const Status written = picture ? writeFile(path, picture->png) : picture.error().in(path); !written)
        return written.error();
    return tr("height = sample × %1 + %2, with cells of %3", picture->scale, picture->offset, toUnits(terrain.cell));
}

}  // namespace merlon
