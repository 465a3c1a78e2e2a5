#include "core/storage/level_io.h"

#include <QDir>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/export/model/glb.h"
#include "core/export/model/obj.h"
#include "core/export/model/stl.h"
#include "core/export/used_files.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/registry.h"
#include "core/formats/wad/map.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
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

/// Returns whether one of them is a whole game.
Result<bool> appendResources(Level& level, const std::vector<std::string>& paths) {
    bool game = false;
    for (const std::string& path : paths) {
        const Result<Archive> archive = openResource(path);
        if (!archive) return archive.error();
        game |= archive->isGame;
        appendResource(level, path);
    }
    return game;
}

/// Changes the path of each resource, and of each file that a component names.
void changePaths(Level& level, const std::function<std::string(const std::string&)>& change) {
    std::map<std::string, std::string> known;
    const auto changed = [&](const std::string& path) {
        return known.contains(path) ? known[path] : known[path] = change(path);
    };
    changeSettings(level, [&](Settings& settings) {
        for (std::string& resource : settings.resources) resource = changed(resource);
    });
    const Level old = level;
    for (const auto& [id, object] : old.objects) {
        for (Component component : *object.components) {
            if (component.properties.text(property::kFile).empty()) continue;
            component.properties.set(property::kFile, changed(component.properties.text(property::kFile)));
            level.objects.edit(id).setComponent(component.type.text(), component.properties);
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

Result<Level> openWad(const std::string& path, const OpenOptions& options) {
    const Result<Wad> wad = readWad(path);
    if (!wad) return wad.error();
    const Result<Wad::Map> map = wad->findMap(options.map);
    Result<Level> level = map ? readMap(*wad, *map) : map.error();
    if (!level) return level.error().in(path);
    OwnLumps(*wad).restoreNames(*level);
    const Result<std::vector<std::string>> noted = notedResources(path, map->name);
    if (!noted) return noted.error();
    for (const std::string& resource : *noted) appendResource(*level, resource);
    if (const Result<bool> added = appendResources(*level, options.resources); !added) return added.error();
    Archive own;
    own.add(*wad);
    if (!own.hasPictures()) return level;
    appendResource(*level, path);
    // A game is what other resources patch, so it goes first.
    if (wad->isGame())
        changeSettings(*level,
                       [](Settings& s) { std::rotate(s.resources.begin(), s.resources.end() - 1, s.resources.end()); });
    return level;
}

Result<Level> openMerlon(const std::string& path, const OpenOptions& options) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    Result<Level> level = readLevelFile(*bytes);
    if (!level) return level.error().in(path);
    changePaths(*level, [&](const std::string& stored) { return resolvedPath(stored, path); });
    if (const Result<bool> added = appendResources(*level, options.resources); !added) return added.error();
    return level;
}

Status saveMerlon(const std::string& path, Level level, const Progress& progress) {
    changePaths(level, [&](const std::string& absolute) { return storedPath(absolute, path); });
    return writeFile(path, writeLevelFile(level), progress);
}

}  // namespace

Result<Level> openLevel(const std::string& path, const OpenOptions& options) {
    if (formatOf(path) == Format::Wad) return openWad(path, options);
    if (formatOf(path) == Format::Merlon) return openMerlon(path, options);
    if (isModelFile(path)) return openModel(path, options);
    return Error{"only levels (" + extensionsInWords(kLevelFile) + ") and models (" + extensionsInWords(kModelFile) +
                 ") can be opened"}
        .in(path);
}

Result<Level> newLevel(const OpenOptions& options) {
    Level level;
    if (!options.map.empty()) level.origin = Origin{.mapName = upperCase(options.map)};
    const Result<bool> game = appendResources(level, options.resources);
    if (!game) return game.error();
    if (*game) changeSettings(level, [](Settings& settings) { settings.useDoomTextures(); });
    if (options.map.empty()) level.origin = Origin{.mapName = slotFor(level)};
    return level;
}

Result<WadContents> inspectWad(const std::string& path) {
    const Result<Wad> wad = readWad(path);
    if (!wad) return wad.error();
    WadContents contents{.isGame = wad->isGame()};
    for (const Wad::Map& map : wad->maps()) contents.maps.push_back(map.name);
    return contents;
}

Result<Warnings> saveLevel(const std::string& path, const Level& level, const SaveOptions& options,
                           const Progress& progress) {
    if (formatOf(path) == Format::Wad) return saveWad(path, level, options, progress);
    if (formatOf(path) != Format::Merlon)
        return Error{"a level is saved as " + extensionsInWords(kLevelFile) + ", or exported as " +
                     extensionsInWords(kModelExport)}
            .in(path);
    if (const Status saved = saveMerlon(path, level, progress); !saved) return saved.error();
    return Warnings();
}

Status exportModel(const std::string& path, const Scene& scene, const ExportOptions& options,
                   const Progress& progress) {
    if (!isUsedAs(formatOf(path), kModelExport))
        return Error{"a model is exported as " + extensionsInWords(kModelExport)}.in(path);
    const auto& [unitsPerMetre, terrainError, collision, trust] = options;
    const bool isStl = formatOf(path) == Format::Stl;
    const std::vector<std::string> used = filesUsedBy(scene, isStl ? Holding::Shapes : Holding::Textures);
    if (const Status trusted = trust.check(used); !trusted) return trusted.error().in(path);
    if (isStl) return writeFile(path, writeStl(scene, unitsPerMetre, terrainError), progress);
    const std::string licences = licencesFor(used);
    if (formatOf(path) == Format::Glb)
        return writeFile(path, writeGlb(scene, unitsPerMetre, terrainError, collision, licences), progress);
    const QDir folder = folderOf(path);
    const std::string stem = QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
    ObjFiles files = writeObj(scene, unitsPerMetre, stem, terrainError);
    if (!licences.empty()) files.companions.push_back({stem + "_licence.txt", licences});
    if (!goesOn(progress, 0.8)) return cancelled().in(path);
    if (!folder.exists()) return Error{"cannot be written: its folder does not exist"}.in(path);
    for (const Lump& companion : files.companions) {
        const QFileInfo file(folder.filePath(QString::fromStdString(companion.name)));
        folder.mkpath(file.path());
        if (Status written = writeFile(file.filePath().toStdString(), companion.bytes); !written) return written;
    }
    return writeFile(path, files.obj);
}

Result<std::string> exportHeights(const std::string& path, const Terrain& terrain) {
    if (formatOf(path) != Format::Png) return Error{"heights are exported as .png"}.in(path);
    const Result<HeightPicture> picture = writeHeightPicture(terrain);
    if (const Status written = picture ? writeFile(path, picture->png) : picture.error().in(path); !written)
        return written.error();
    return tr("height = sample × %1 + %2, with cells of %3", picture->scale, picture->offset, toUnits(terrain.cell));
}

}  // namespace merlon
