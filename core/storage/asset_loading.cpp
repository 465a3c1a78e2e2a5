#include "core/storage/asset_loading.h"

#include <QFileInfo>
#include <algorithm>

#include "core/base/text.h"
#include "core/formats/definitions/definitions_file.h"
#include "core/formats/mods/animations.h"
#include "core/formats/mods/mods.h"
#include "core/formats/registry.h"
#include "core/formats/sound/sound_files.h"
#include "core/formats/textures/texture_sources.h"
#include "core/level/texture_placement.h"
#include "core/scene/transfers.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/model_files.h"
#include "core/storage/project.h"
#include "core/storage/resources.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

bool isSkyName(Name name) { return Flat{.texture = name}.isSky(); }

/// Whether the archives have pictures in Doom's own formats, which rely on a game's palette and patches.
bool patchesAGame(const std::vector<NamedArchive>& archives) {
    return std::any_of(archives.begin(), archives.end(), [](const NamedArchive& named) {
        return !named.archive.embedded.empty() ||
               std::any_of(named.archive.files.begin(), named.archive.files.end(), [](const Archive::File& file) {
                   return file.space == Archive::Namespace::Global
                              ? file.name == "TEXTURE1" || file.name == "TEXTURE2"
                              : file.space != Archive::Namespace::Other &&
                                    (file.path.empty() || formatOf(file.path) == Format::Lump);
               });
    });
}

/// Lets a level that was made on one system find the textures of a folder that was copied from another.
void addUnicodeAliases(TextureLibrary& textures, const std::vector<NamedArchive>& archives) {
    for (const auto& [path, archive] : archives) {
        for (const Archive::File& file : archive.files) {
            const auto isAscii = [](unsigned char byte) { return byte < 128; };
            if (std::all_of(file.path.begin(), file.path.end(), isAscii) || file.space == Archive::Namespace::Other ||
                !textures.contains(Name(file.name)))
                continue;
            const std::string stem = QFileInfo(QString::fromStdString(file.path)).completeBaseName().toStdString();
            for (const std::string& spelling : {stem, file.path}) {
                for (const std::string& form : unicodeForms(spelling)) textures.alias(Name(form), Name(file.name));
            }
        }
    }
}

/// Whether the level has what no engine's map can hold, and is not made into anything that one can.
bool isBeyondEngines(const Level& level) {
    for (const auto& [id, object] : level.objects) {
        const auto isOwn = [](const Component& own) { return own.type.text() != component::kTrigger; };
        if (std::any_of(object.components->begin(), object.components->end(), isOwn)) return true;
    }
    return !level.terrains.empty() || !level.settings->environment.empty();
}

/// The starter pack and a level's resources, opened.
struct Stack {
    std::vector<NamedArchive> archives;
    /// The level or its resources use textures that none of them has.
    bool needsGame = false;
    /// So do the level's new sectors, which shows that it is not just a slip.
    bool startsFromGame = false;

    Stack(const Level& level, Warnings& warnings) {
        insert(":/textures", 0, warnings);
        for (const std::string& path : resourcesOf(level)) insert(path, archives.size(), warnings);
        if (hasGame()) return;
        TextureLibrary alone;
        Warnings unheeded;
        const bool lacksPatches = addTextures(alone, archives, unheeded).lacksPatches;
        startsFromGame = patchesAGame(archives) || !alone.contains(level.settings->wallTexture);
        needsGame = lacksPatches || patchesAGame(archives) || lacksTextures(level, alone);
    }

    void insert(const std::string& path, std::size_t place, Warnings& warnings) {
        Result<Archive> archive = openResource(path);
        if (!archive) return warnings.push_back(archive.error().message);
        archives.insert(archives.begin() + static_cast<std::ptrdiff_t>(place), {path, *std::move(archive)});
    }

    [[nodiscard]] bool hasGame() const {
        return std::any_of(archives.begin(), archives.end(),
                           [](const NamedArchive& named) { return named.archive.isGame; });
    }

    [[nodiscard]] DefinitionsPtr guessedGame(const Level& level) const {
        const auto isMod = [](const Archive::File& file) {
            return file.isLump("DEHACKED") || file.isLump("DECORATE") || file.isLump("ZSCRIPT");
        };
        const bool hasMod = std::any_of(archives.begin(), archives.end(), [&](const NamedArchive& named) {
            return std::any_of(named.archive.files.begin(), named.archive.files.end(), isMod);
        });
        const bool isForEngine = hasGame() || hasMod || startsFromGame || level.origin->format != MapFormat::Doom;
        const std::string name =
            isForEngine && !isBeyondEngines(level) ? leastGameFor(level, archives) : std::string(kMerlonGame);
        return builtInGame(name);
    }
};

/// Null when the level has none, or one that cannot be had or that does not take its format.
DefinitionsPtr chosenGame(const Level& level, const std::string& presumed, Warnings& warnings) {
    const std::string& name = level.origin->game.empty() ? presumed : level.origin->game;
    if (name.empty()) return nullptr;
    const Result<DefinitionsPtr> game = gameNamed(name, level.settings->project);
    if (!game) warnings.push_back(game.error().message);
    return game && (*game)->game.takes(*level.origin) ? *game : nullptr;
}

/// The first Doom has no pictures of them, and stops when it has to draw one.
void dropThingsOfTheSequel(const std::vector<NamedArchive>& archives, Definitions& definitions) {
    const auto isFirstDoom = [](const NamedArchive& named) {
        return named.archive.isGame && named.archive.has("D_E1M1");
    };
    if (definitions.game.isMerlons() || std::none_of(archives.begin(), archives.end(), isFirstDoom)) return;
    std::set<std::string> sprites;
    for (const NamedArchive& named : archives) {
        for (const Archive::File& file : named.archive.files) {
            if (file.space == Archive::Namespace::Sprites) sprites.insert(file.name.substr(0, 4));
        }
    }
    std::erase_if(definitions.things, [&](const auto& entry) {
        const ThingType& type = entry.second;
        return type.isInSequel && !type.sprite.empty() && !sprites.contains(type.sprite.substr(0, 4));
    });
}

/// Those of each merlon.json.
void addOwnDefinitions(const std::vector<NamedArchive>& archives, Assets& assets, Warnings& warnings) {
    for (const auto& [name, archive] : archives) {
        for (const Archive::File& file : archive.files) {
            if (file.space != Archive::Namespace::Global || file.name != "MERLON" ||
                (!file.path.empty() && formatOf(file.path) != Format::Json))
                continue;
            const Result<std::string> bytes = file.read();
            Definitions more = assets.definitions;
            if (const Status read = bytes ? readDefinitions(*bytes, more) : bytes.error(); !read) {
                warnings.push_back(
                    assets.brokenDefinitions.emplace_back(read.error().in("merlon.json").in(name).message));
            } else {
                // Which game it is, and so which programs are run, is not for a resource to say.
                more.game = assets.definitions.game;
                more.engines = assets.definitions.engines;
                assets.definitions = std::move(more);
            }
        }
    }
}

/// The project's figures become the defaults of the level's.
void addProjectPlayer(const Level& level, Definitions& definitions, Warnings& warnings) {
    if (level.settings->project.empty()) return;
    const Result<Project> project = openProject(level.settings->project);
    if (!project) return warnings.push_back(project.error().message);
    for (PropertyType& property : definitions.components[std::string(component::kEnvironment)].properties)
        property.fallback = property.valueIn(project->player);
}

/// Lets the library read models from disk, and those of the mods from the resources.
void addModels(const std::vector<NamedArchive>& archives, Assets& assets) {
    std::set<std::string> skins;
    bool hasModels = false;
    for (const auto& [number, type] : assets.definitions.things) {
        hasModels |= type.model != nullptr;
        if (type.model && !type.model->skin.empty()) skins.insert(type.model->skin);
    }
    addPicturesByPath(assets.textures, archives, skins);
    std::map<std::string, Archive::File> files;
    for (const NamedArchive& named : archives) {
        for (const Archive::File& file : named.archive.files) {
            if (hasModels && !file.path.empty()) files[lowerCase(file.path)] = file;
        }
    }
    assets.models.setReaders(diskReaders(&assets.textures, std::move(files)));
}

}  // namespace

bool lacksTextures(const Level& level, const TextureLibrary& textures, const Level& whole) {
    const std::vector<Name> used = level.textureNamesSince(whole);
    return std::any_of(used.begin(), used.end(),
                       [&](Name name) { return !textures.contains(name) && !isSkyName(name); });
}

DefinitionsPtr gameOf(const Level& level) {
    Warnings unheeded;
    const DefinitionsPtr named = chosenGame(level, {}, unheeded);
    return named ? named : Stack(level, unheeded).guessedGame(level);
}

AssetsPtr loadAssets(const Level& level, Warnings& warnings, const std::string& presumedGame) {
    Stack stack(level, warnings);
    DefinitionsPtr game = chosenGame(level, presumedGame, warnings);
    if (!game) game = stack.guessedGame(level);
    const std::string& map = level.origin->mapName;
    if (!stack.hasGame() && (stack.needsGame || !game->game.isMerlons())) {
        if (const std::string iwad = standInIwad(game->game, map); !iwad.empty()) stack.insert(iwad, 1, warnings);
    }
    const std::vector<NamedArchive>& archives = stack.archives;

    const auto assets = std::make_shared<Assets>();
    assets->hasGame = stack.hasGame();
    assets->definitions = *game;
    TextureReport report = addTextures(assets->textures, archives, warnings, game->game.reads.contains("textures"));
    assets->modFaults = std::move(report.faults);
    assets->colourMaps = std::move(report.colourMaps);
    assets->colourMaps.insert(game->game.colourMaps.begin(), game->game.colourMaps.end());
    addUnicodeAliases(assets->textures, archives);
    addAnimations(assets->textures, archives, game->game, assets->modFaults);
    readMods(archives, assets->definitions, assets->modFaults);
    dropThingsOfTheSequel(archives, assets->definitions);
    addOwnDefinitions(archives, *assets, warnings);
    addProjectPlayer(level, assets->definitions, warnings);
    addModels(archives, *assets);

    // Things look like something even in a level that needs no game's textures.
    assets->sprites.setSource([archives = archives, game, hasGame = stack.hasGame(), map]() mutable {
        const std::string path = hasGame ? "" : standInIwad(game->game, map);
        if (Result<Archive> iwad = path.empty() ? Error() : openResource(path))
            archives.insert(archives.begin(), {{}, *std::move(iwad)});
        return spritesIn(archives);
    });
    const auto listSounds = [archives = archives]() mutable {
        if (Result<Archive> own = openResource(":/sounds")) archives.insert(archives.begin(), {{}, *std::move(own)});
        return soundsIn(archives);
    };
    assets->sounds.setSources(listSounds, readSoundFile);
    assets->gameOf = gameOf;
    assets->gameNamed = [project = level.settings->project](const std::string& name) {
        const Result<DefinitionsPtr> other = gameNamed(name, project);
        return other ? *other : nullptr;
    };
    return assets;
}

void checkTextures(const Level& level, const Assets& assets, Warnings& warnings) {
    std::vector<Name> lacking;
    for (const Name name : level.textureNames()) {
        if (isSkyName(name)) continue;
        const std::string& problem = assets.textures.get(name, TextureUse::Wall).problem();
        if (!assets.textures.contains(name)) {
            lacking.push_back(name);
        } else if (!problem.empty()) {
            warnings.push_back("texture " + name.text() + ": " + problem);
        }
    }
    if (lacking.empty()) return;
    // For each name on a surface, whether it is ever meant as a texture.
    std::unordered_map<Name, bool> isTexture;
    for (const Item& surface : texturedSurfaces(level))
        isTexture[textureOn(level, surface).upper()] |= !namesNoTexture(level, assets, surface);
    std::vector<std::string> missing;
    for (const Name name : lacking) {
        if (!isTexture.contains(name) || isTexture[name]) missing.push_back(name.text());
    }
    if (!missing.empty())
        warnings.push_back("no resource has " + counted(missing.size(), "texture") + ": " + listed(missing, 20));
}

bool needsOtherAssets(const Level& one, const Level& other) {
    const auto sourcesOf = [](const Level& level) {
        return std::tie(level.settings->resources, level.settings->project, level.origin->game, level.origin->format);
    };
    return sourcesOf(one) != sourcesOf(other);
}

}  // namespace merlon
