#include "core/storage/resources.h"

#include <QDirIterator>
#include <QRegularExpression>

#include "core/assets/palette.h"
#include "core/base/text.h"
#include "core/formats/definitions/definitions_file.h"
#include "core/formats/pk3/pk3.h"
#include "core/formats/registry.h"
#include "core/formats/textures/doom_picture.h"
#include "core/formats/textures/texture_sources.h"
#include "core/formats/textures/tile_atlas.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"

namespace merlon {
namespace {

Result<Archive> openFolder(const QDir& folder) {
    std::vector<std::string> paths;
    for (QDirIterator walk(folder.path(), QDir::Files, QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         walk.hasNext();) {
        paths.push_back(folder.relativeFilePath(walk.next()).toStdString());
        if (paths.size() > kMostResourceFiles)
            return Error{"the folder has more than the limit of " + counted(kMostResourceFiles, "file")};
    }
    std::sort(paths.begin(), paths.end());
    const bool loose = std::none_of(paths.begin(), paths.end(), Archive::isInPictureFolder);
    Archive archive;
    for (const std::string& path : paths) {
        archive.add(path, loose,
                    [full = folder.path().toStdString() + "/" + path] { return readFile(full, kLargestResourceFile); });
    }
    return archive;
}

Result<Archive> archiveFrom(std::string bytes) {
    if (looksLikeZip(bytes)) return readPk3(std::move(bytes));
    if (!bytes.empty() && !Wad::looksLikeOne(bytes)) return Error{"not a WAD, a PK3 or a folder"};
    const Result<Wad> wad = Wad::parse(std::move(bytes));
    if (!wad) return wad.error();
    Archive archive;
    archive.add(*wad);
    return archive;
}

/// Only a plain file is opened: a level could name a pipe.
std::string firstBytesOf(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) ? file.read(4).toStdString() : std::string();
}

bool isAtlas(const std::string& path) {
    return formatOf(path) == Format::Json && QFileInfo(QString::fromStdString(path)).isFile();
}

std::string picturePath(const std::string& path, const TileAtlas& atlas) {
    return QDir::cleanPath(QFileInfo(QString::fromStdString(path))
                               .dir()
                               .filePath(QString::fromStdString(atlas.image).replace('\\', '/')))
        .toStdString();
}

Result<Archive> openAtlas(const std::string& path, std::string_view bytes) {
    const Result<TileAtlas> atlas = readTileAtlas(bytes);
    if (!atlas) return atlas.error();
    Result<Image> picture = diskReaders().picture(picturePath(path, *atlas));
    return picture ? archiveOf(*atlas, *std::move(picture)) : picture.error().in(atlas->image);
}

Definitions builtInDefinitions(Warnings& warnings) {
    Definitions definitions;
    for (const QFileInfo& file : QDir(":/definitions").entryInfoList(QDir::Files, QDir::Name)) {
        const std::string path = file.filePath().toStdString();
        const Result<std::string> bytes = readFile(path);
        const Status read = bytes ? readDefinitions(*bytes, definitions) : bytes.error();
        if (!read) warnings.push_back(read.error().in(path).message);
    }
    return definitions;
}

bool isSkyName(Name name) { return Flat{.texture = name}.isSky(); }

/// Whether the archives have pictures in Doom's own formats, which rely on a game's palette and patches.
bool patchesAGame(const std::vector<NamedArchive>& archives) {
    return std::any_of(archives.begin(), archives.end(), [](const NamedArchive& named) {
        return !named.archive.embedded.empty() ||
               std::any_of(named.archive.files.begin(), named.archive.files.end(), [](const Archive::File& file) {
                   return file.space == Archive::Namespace::Global
                              ? file.name.starts_with("TEXTURE")
                              : file.path.empty() || formatOf(file.path) == Format::Lump;
               });
    });
}

/// Lets a level that was made on one system find the textures of a folder that was copied from another.
void addUnicodeAliases(TextureLibrary& textures, const std::vector<NamedArchive>& archives) {
    for (const auto& [path, archive] : archives) {
        for (const Archive::File& file : archive.files) {
            const auto isAscii = [](unsigned char byte) { return byte < 128; };
            if (std::all_of(file.path.begin(), file.path.end(), isAscii) || !textures.contains(Name(file.name)))
                continue;
            const std::string stem = QFileInfo(QString::fromStdString(file.path)).completeBaseName().toStdString();
            for (const std::string& spelling : {stem, file.path}) {
                for (const std::string& form : unicodeForms(spelling)) textures.alias(Name(form), Name(file.name));
            }
        }
    }
}

}  // namespace

Result<Archive> openResource(const std::string& path) {
    const QDir folder(QString::fromStdString(path));
    // A level could name a pipe or a device.
    if (const QFileInfo file(folder.path()); file.exists() && !file.isDir() && !file.isFile())
        return Error{"it is neither a file nor a folder"}.in(path);
    Result<std::string> bytes = folder.exists() ? std::string() : readFile(path);
    if (!bytes) return bytes.error();
    Result<Archive> archive = [&]() -> Result<Archive> {
        if (folder.exists()) return openFolder(folder);
        return isAtlas(path) ? openAtlas(path, *bytes) : archiveFrom(*std::move(bytes));
    }();
    if (!archive) return archive.error().in(path);
    const Name resource(path);
    const std::string picture = pictureOfAtlas(path);
    const bool isFolder = folder.exists();
    for (Archive::File& file : archive->files) {
        file.source = {resource, picture.empty() ? path : picture};
        if (isFolder) file.source.file += '/' + file.path;
    }
    return archive;
}

std::string pictureOfAtlas(const std::string& path) {
    const Result<std::string> bytes = isAtlas(path) ? readFile(path) : Error();
    const Result<TileAtlas> atlas = bytes ? readTileAtlas(*bytes) : bytes.error();
    return atlas ? picturePath(path, *atlas) : std::string();
}

Result<std::string> paletteIn(const std::string& path) {
    if (isPictureFile(path)) {
        const Result<Image> picture = diskReaders().picture(path);
        if (!picture) return picture.error().in(path);
        const std::vector<Colour> colours = paletteOf(*picture);
        if (colours.empty()) return Error{"the picture is wholly transparent"}.in(path);
        return paletteText(colours);
    }
    const Result<Archive> archive = openResource(path);
    if (!archive) return archive.error();
    for (const Archive::File& file : archive->files) {
        if (file.name != "PLAYPAL") continue;
        const Result<std::string> bytes = file.read();
        const Result<Palette> palette = bytes ? readPalette(*bytes) : bytes.error();
        if (!palette) return palette.error().in(path);
        return paletteText({palette->begin(), palette->end()});
    }
    return Error{"it has no PLAYPAL"}.in(path);
}

Result<std::string> doomPaletteFor(const Level& level) {
    std::vector<std::string> paths(level.settings->resources.rbegin(), level.settings->resources.rend());
    paths.push_back(findFreedoom(level.origin->mapName));
    for (const std::string& path : paths) {
        if (Result<std::string> palette = path.empty() ? Error() : paletteIn(path)) return palette;
    }
    return Error{"Doom's palette comes from a game's WAD: add one to the resources, or install Freedoom"};
}

bool isGameFile(const std::string& path) { return firstBytesOf(path) == "IWAD"; }

bool isWadFile(const std::string& path) { return Wad::looksLikeOne(firstBytesOf(path)); }

Result<Wad> readWad(const std::string& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    Result<Wad> wad = Wad::parse(*std::move(bytes));
    if (!wad) return wad.error().in(path);
    return wad;
}

std::string findFreedoom(const std::string& mapName) {
    static const QRegularExpression episode("^E\\dM\\d", QRegularExpression::CaseInsensitiveOption);
    QStringList names{"freedoom2.wad", "freedoom1.wad", "freedm.wad"};
    if (episode.match(QString::fromStdString(mapName)).hasMatch()) names.swapItemsAt(0, 1);
    QStringList folders{qEnvironmentVariable("DOOMWADDIR")};
    folders += qEnvironmentVariable("DOOMWADPATH").split(QDir::listSeparator());
    folders += {QDir::homePath() + "/.local/share/games/doom", "/usr/local/share/games/doom", "/usr/share/games/doom",
                "/usr/local/share/doom", "/usr/share/doom"};
    folders.removeAll(QString());
    for (const QString& name : names) {
        for (const QString& folder : folders) {
            const QFileInfoList found = QDir(folder).entryInfoList({name}, QDir::Files);
            if (!found.empty()) return found[0].absoluteFilePath().toStdString();
        }
    }
    return {};
}

bool lacksTextures(const Level& level, const TextureLibrary& textures) {
    const std::vector<Name> used = level.textureNames();
    return std::any_of(used.begin(), used.end(),
                       [&](Name name) { return !textures.contains(name) && !isSkyName(name); });
}

AssetsPtr loadAssets(const Level& level, Warnings& warnings) {
    std::vector<NamedArchive> archives;
    const auto insert = [&](const std::string& path, std::size_t place) {
        Result<Archive> archive = openResource(path);
        if (!archive) return warnings.push_back(archive.error().message);
        archives.insert(archives.begin() + static_cast<std::ptrdiff_t>(place), {path, *std::move(archive)});
    };
    insert(":/textures", 0);
    for (const std::string& path : level.settings->resources) insert(path, archives.size());

    const auto hasGame = [&] {
        return std::any_of(archives.begin(), archives.end(),
                           [](const NamedArchive& named) { return named.archive.isGame; });
    };
    if (!hasGame()) {
        TextureLibrary alone;
        Warnings unheeded;
        addTextures(alone, archives, unheeded);
        const std::string game =
            lacksTextures(level, alone) || patchesAGame(archives) ? findFreedoom(level.origin->mapName) : "";
        if (!game.empty()) insert(game, 1);
    }
    const auto assets = std::make_shared<Assets>();
    addTextures(assets->textures, archives, warnings);
    addUnicodeAliases(assets->textures, archives);
    assets->definitions = builtInDefinitions(warnings);
    for (const auto& [name, archive] : archives) {
        for (const Archive::File& file : archive.files) {
            if (file.space != Archive::Namespace::Global || file.name != "MERLON" ||
                (!file.path.empty() && formatOf(file.path) != Format::Json))
                continue;
            const Result<std::string> bytes = file.read();
            Definitions more = assets->definitions;
            if (const Status read = bytes ? readDefinitions(*bytes, more) : bytes.error(); !read) {
                warnings.push_back(
                    assets->brokenDefinitions.emplace_back(read.error().in("merlon.json").in(name).message));
            } else {
                assets->definitions = std::move(more);
            }
        }
    }
    assets->models.setReaders(diskReaders(&assets->textures));
    // Things look like something even in a level that needs no game's textures.
    assets->sprites.setSource([archives, game = hasGame(), map = level.origin->mapName]() mutable {
        Result<Archive> freedoom = game || findFreedoom(map).empty() ? Error() : openResource(findFreedoom(map));
        if (freedoom) archives.insert(archives.begin(), {{}, *std::move(freedoom)});
        return spritesIn(archives);
    });
    assets->hasGame = hasGame();
    return assets;
}

void checkTextures(const Level& level, const Assets& assets, Warnings& warnings) {
    std::vector<std::string> missing;
    for (const Name name : level.textureNames()) {
        if (isSkyName(name)) continue;
        const std::string& problem = assets.textures.get(name, TextureUse::Wall).problem();
        if (!assets.textures.contains(name)) {
            missing.push_back(name.text());
        } else if (!problem.empty()) {
            warnings.push_back("texture " + name.text() + ": " + problem);
        }
    }
    if (!missing.empty())
        warnings.push_back("no resource has " + counted(missing.size(), "texture") + ": " + listed(missing, 20));
}

}  // namespace merlon
