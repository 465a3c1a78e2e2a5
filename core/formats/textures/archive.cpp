#include "core/formats/textures/archive.h"

#include <map>
#include <set>

#include "core/base/text.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/registry.h"

namespace merlon {
namespace {

using Namespace = Archive::Namespace;

Namespace namespaceOfFolder(const std::string& path) {
    static const std::map<std::string, Namespace> folders{{"flats/", Namespace::Flats},
                                                          {"patches/", Namespace::Patches},
                                                          {"textures/", Namespace::Textures},
                                                          {"sprites/", Namespace::Sprites},
                                                          {"colormaps/", Namespace::ColourMaps}};
    const auto found = folders.find(lowerCase(path.substr(0, path.find('/') + 1)));
    return found == folders.end() ? Namespace::Global : found->second;
}

}  // namespace

void Archive::add(const Wad& whole) {
    static const std::map<std::string, Namespace> markers{
        {"F_START", Namespace::Flats},     {"FF_START", Namespace::Flats},  {"P_START", Namespace::Patches},
        {"PP_START", Namespace::Patches},  {"S_START", Namespace::Sprites}, {"SS_START", Namespace::Sprites},
        {"TX_START", Namespace::Textures}, {"F_END", Namespace::Global},    {"FF_END", Namespace::Global},
        {"P_END", Namespace::Global},      {"PP_END", Namespace::Global},   {"S_END", Namespace::Global},
        {"SS_END", Namespace::Global},     {"TX_END", Namespace::Global},   {"C_START", Namespace::ColourMaps},
        {"C_END", Namespace::Global}};
    const OwnLumps own(whole);
    const Wad& wad = own.rest;
    embedded.insert(embedded.end(), own.pictures.begin(), own.pictures.end());
    isGame |= wad.isGame();
    // Doom takes all from the game's F_START to the last F_END for flats, so a patch needs no start marker of its own.
    constexpr std::size_t kFlatSize = 4096;
    std::vector<std::size_t> mayBeFlats;
    std::vector<bool> inMap(wad.entries().size());
    for (const Wad::Map& map : wad.maps())
        std::fill_n(inMap.begin() + static_cast<std::ptrdiff_t>(map.first), map.count, true);
    Namespace space = Namespace::Global;
    for (std::size_t i = 0; i < inMap.size(); ++i) {
        const Wad::Entry& entry = wad.entries()[i];
        if (const auto marker = markers.find(entry.name); marker != markers.end()) {
            if (space == Namespace::Global && (entry.name == "F_END" || entry.name == "FF_END")) {
                for (const std::size_t place : mayBeFlats) files[place].space = Namespace::Flats;
            }
            space = marker->second;
        } else if (!inMap[i] && !entry.bytes.empty()) {
            const auto read = [storage = wad.storage(), bytes = entry.bytes]() -> Result<std::string> {
                return std::string(bytes);
            };
            if (space == Namespace::Global && entry.bytes.size() == kFlatSize) mayBeFlats.push_back(files.size());
            files.push_back({space, entry.name, {}, read});
        }
    }
}

void Archive::add(const std::string& path, bool loose, std::function<Result<std::string>()> read) {
    const std::string file = path.substr(path.rfind('/') + 1);
    // Hidden files include the resource forks that macOS puts into archives.
    if (file.empty() || file[0] == '.') return;
    const std::size_t dot = file.rfind('.');
    const std::string extension = dot == std::string::npos ? "" : lowerCase(file.substr(dot + 1));
    Namespace space = namespaceOfFolder(path);
    if (loose && isUsedAs(formatOfExtension(extension), kPictureFile)) space = Namespace::Textures;
    const bool picture = isUsedAs(formatOfExtension(extension), kPictureFile) || extension == "lmp" ||
                         extension == "raw" || extension.empty();
    if (space == Namespace::Global ? file != path : !picture) space = Namespace::Other;
    files.push_back({space, upperCase(file.substr(0, dot)), path, std::move(read)});
}

bool Archive::isInPictureFolder(const std::string& path) { return namespaceOfFolder(path) != Namespace::Global; }

bool Archive::File::isLump(std::string_view lump) const {
    return space == Namespace::Global && name.starts_with(lump) &&
           (name.size() == lump.size() || name[lump.size()] == '.');
}

bool Archive::isModLump(const std::string& path) {
    static const std::set<std::string> names{"ANIMATED", "ANIMDEFS", "DECORATE", "DEHACKED", "MAPINFO", "MODELDEF",
                                             "SWITCHES", "TEXTURES", "UMAPINFO", "ZMAPINFO", "ZSCRIPT"};
    return path.find('/') == std::string::npos && names.contains(upperCase(path.substr(0, path.find('.'))));
}

bool Archive::has(std::string_view lump) const {
    return std::any_of(files.begin(), files.end(), [&](const File& file) { return file.isLump(lump); });
}

bool Archive::hasContent() const {
    return !embedded.empty() || std::any_of(files.begin(), files.end(), [](const File& file) {
        return file.space != Namespace::Global || file.name == "TEXTURE1" || file.name == "TEXTURE2" ||
               file.name == "PLAYPAL" || isModLump(file.name) || isUsedAs(formatOf(file.path), kSoundFile);
    });
}

}  // namespace merlon
