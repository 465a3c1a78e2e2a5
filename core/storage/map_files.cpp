#include "core/storage/map_files.h"

#include <QDir>
#include <algorithm>

#include "core/base/text.h"
#include "core/formats/pk3/pk3.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

std::map<std::string, const Archive::File*> mapsIn(const Archive& archive) {
    std::map<std::string, const Archive::File*> maps;
    for (const Archive::File& file : archive.files) maps[pk3MapNameOf(file.path)] = &file;
    maps.erase("");
    return maps;
}

}  // namespace

Result<WadContents> inspectWad(const std::string& path) {
    WadContents contents;
    if (formatOf(path) == Format::Pk3) {
        const Result<Archive> archive = openResource(path);
        if (!archive) return archive.error();
        for (const auto& [name, file] : mapsIn(*archive)) contents.maps.push_back(name);
        return contents;
    }
    const Result<Wad> wad = readWad(path);
    if (!wad) return wad.error();
    contents.isGame = wad->isGame();
    for (const Wad::Map& map : wad->maps()) contents.maps.push_back(map.name);
    return contents;
}

Result<std::optional<Wad>> readMapInPk3(const std::string& path, const std::string& name) {
    const Result<Archive> archive = openResource(path);
    if (!archive) return archive.error();
    const std::map<std::string, const Archive::File*> maps = mapsIn(*archive);
    const auto found = name.empty() ? maps.begin() : maps.find(upperCase(name));
    if (found == maps.end()) return std::optional<Wad>();
    Result<std::string> bytes = found->second->read();
    const Result<Wad> wad = bytes ? Wad::parse(*std::move(bytes)) : bytes.error();
    const Result<Wad::Map> map = wad ? wad->findMap({}) : wad.error();
    if (!map) return map.error().in(found->second->path).in(path);
    // An engine goes by the file's name, whatever the first lump is called.
    return std::optional(wad->renamed(map->first, found->first));
}

std::string modFolderAround(const std::string& wad) {
    const QDir folder = QFileInfo(QString::fromStdString(realPath(wad))).dir();
    if (folder.dirName().toLower() != "maps") return {};
    const QDir mod = QFileInfo(folder.path()).dir();
    const QStringList files = mod.entryList(QDir::Files);
    const auto isModLump = [](const QString& file) { return Archive::isModLump(file.toStdString()); };
    return std::any_of(files.begin(), files.end(), isModLump) ? mod.path().toStdString() : std::string();
}

std::string nextSlot(const std::string& slot) {
    constexpr int kMapsInAnEpisode = 9;
    const QString name = QString::fromStdString(slot);
    if (name.size() == 4 && name[0] == 'E' && name[2] == 'M') {
        const int place = name[1].digitValue() * kMapsInAnEpisode + name[3].digitValue();
        return QString("E%1M%2").arg(place / kMapsInAnEpisode).arg(place % kMapsInAnEpisode + 1).toStdString();
    }
    return QString("MAP%1").arg(name.mid(3).toInt() + 1, 2, 10, QChar('0')).toStdString();
}

}  // namespace merlon
