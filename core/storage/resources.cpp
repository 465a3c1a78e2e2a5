#include "core/storage/resources.h"

#include <QDateTime>
#include <QDirIterator>
#include <mutex>

#include "core/assets/palette.h"
#include "core/base/text.h"
#include "core/formats/pk3/pk3.h"
#include "core/formats/registry.h"
#include "core/formats/textures/doom_picture.h"
#include "core/formats/textures/tile_atlas.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/model_files.h"
#include "core/storage/project.h"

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

}  // namespace

Result<Archive> openResource(const std::string& path) {
    const QDir folder(QString::fromStdString(path));
    // A level could name a pipe or a device.
    if (const QFileInfo file(folder.path()); file.exists() && !file.isDir() && !file.isFile())
        return Error{"it is neither a file nor a folder"}.in(path);
    const Result<Wad> game = !folder.exists() && isGameFile(path) ? readWad(path) : Error();
    Result<std::string> bytes = folder.exists() || game ? std::string() : readFile(path);
    if (!bytes) return bytes.error();
    Result<Archive> archive = [&]() -> Result<Archive> {
        if (folder.exists()) return openFolder(folder);
        if (game) {
            Archive lumps;
            lumps.add(*game);
            return lumps;
        }
        if (formatOf(path) == Format::Dehacked) {
            const auto patch = std::make_shared<const std::string>(*std::move(bytes));
            return Archive{{{.name = "DEHACKED", .read = [patch]() -> Result<std::string> { return *patch; }}}};
        }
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
    std::vector<std::string> paths = resourcesOf(level);
    std::reverse(paths.begin(), paths.end());
    paths.push_back(findFreedoom(level.origin->mapName));
    for (const std::string& path : paths) {
        if (Result<std::string> palette = path.empty() ? Error() : paletteIn(path)) return palette;
    }
    return Error{"Doom's palette comes from a game's WAD: add one to the resources, or install Freedoom"};
}

bool isGameFile(const std::string& path) { return firstBytesOf(path) == "IWAD"; }

bool isWadFile(const std::string& path) { return Wad::looksLikeOne(firstBytesOf(path)); }

Result<Wad> readWad(const std::string& path) {
    // Opening a level and checking it need its game several times, which is large and seldom changes. So the last game
    // that was read is kept.
    constexpr qint64 kSmallestKept = 1 << 20;
    using Stamp = std::tuple<QString, qint64, QDateTime>;
    static std::mutex mutex;
    static std::pair<Stamp, Wad> kept;
    const QFileInfo file(QString::fromStdString(path));
    const Stamp stamp(file.canonicalFilePath(), file.size(), file.metadataChangeTime().toUTC());
    const bool isKept = file.size() >= kSmallestKept && isGameFile(path);
    std::unique_lock lock(mutex, std::defer_lock);
    if (isKept) lock.lock();
    if (isKept && kept.first == stamp) return kept.second;

    Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    Result<Wad> wad = Wad::parse(*std::move(bytes));
    if (!wad) return wad.error().in(path);
    if (isKept) kept = {stamp, *wad};
    return wad;
}

}  // namespace merlon
