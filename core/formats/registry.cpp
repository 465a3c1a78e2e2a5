#include "core/formats/registry.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace merlon {
namespace {

struct Registration {
    std::string_view extension;
    Format format;
    /// None for an extension that is understood, but that no dialog or message offers.
    unsigned uses = 0;
};

constexpr auto kRegistry = std::to_array<Registration>({
    {"merlon", Format::Merlon, kLevelFile},
    {"wad", Format::Wad, kLevelFile | kResourceFile},
    {"pk3", Format::Pk3, kLevelFile | kResourceFile},
    {"ipk3", Format::Pk3, kResourceFile},
    {"zip", Format::Zip, kResourceFile | kPublishedGame},
    {"json", Format::Json, kResourceFile},
    {"deh", Format::Dehacked, kResourceFile},
    {"bex", Format::Dehacked, kResourceFile},
    {"merlonproject", Format::Project, kProjectFile},
    {"lmp", Format::Lump},
    {"obj", Format::Obj, kModelFile | kModelExport},
    {"stl", Format::Stl, kModelFile | kModelExport},
    {"gltf", Format::Gltf, kModelFile},
    {"glb", Format::Glb, kModelFile | kModelExport},
    {"tscn", Format::GodotScene, kModelExport},
    {"bas", Format::Basic, kModelFile},
    {"png", Format::Png, kPictureFile | kHeightmapFile},
    {"jpg", Format::Jpeg, kPictureFile | kHeightmapFile},
    {"jpeg", Format::Jpeg, kPictureFile | kHeightmapFile},
    {"bmp", Format::Bmp, kPictureFile | kHeightmapFile},
    {"tga", Format::Tga, kPictureFile | kHeightmapFile},
    {"gif", Format::Gif, kPictureFile},
    {"webp", Format::Webp, kPictureFile},
    {"tif", Format::Tiff, kHeightmapFile},
    {"tiff", Format::Tiff, kHeightmapFile},
    {"pgm", Format::Netpbm, kHeightmapFile},
    {"ppm", Format::Netpbm, kHeightmapFile},
    {"pnm", Format::Netpbm, kHeightmapFile},
    {"asc", Format::EsriGrid, kHeightmapFile},
    {"txt", Format::EsriGrid},
    {"raw", Format::Samples, kHeightmapFile},
    {"r8", Format::Samples, kHeightmapFile},
    {"r16", Format::Samples, kHeightmapFile},
    {"r32", Format::Samples, kHeightmapFile},
    {"hgt", Format::Samples, kHeightmapFile},
    {"wav", Format::Wav, kSoundFile},
    {"ogg", Format::Ogg, kSoundFile},
    {"svg", Format::Svg},
    {"html", Format::Page, kPublishedGame},
    {"merlonpak", Format::GameFile, kPublishedGame},
});

}  // namespace

Format formatOfExtension(std::string_view extension) {
    const std::string wanted = lowerCase(extension);
    for (const Registration& entry : kRegistry) {
        if (entry.extension == wanted) return entry.format;
    }
    return Format::Unknown;
}

Format formatOf(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string_view::npos ? Format::Unknown : formatOfExtension(path.substr(dot + 1));
}

bool isUsedAs(Format format, unsigned uses) {
    return std::any_of(kRegistry.begin(), kRegistry.end(),
                       [&](const Registration& entry) { return entry.format == format && (entry.uses & uses) != 0; });
}

std::vector<std::string> extensionsFor(unsigned uses) {
    std::vector<std::string> extensions;
    for (const Registration& entry : kRegistry) {
        if ((entry.uses & uses) != 0) extensions.emplace_back(entry.extension);
    }
    return extensions;
}

std::string extensionsInWords(unsigned uses) {
    const std::vector<std::string> extensions = extensionsFor(uses);
    std::string words;
    for (const std::string& extension : extensions) {
        if (!words.empty()) words += &extension == &extensions.back() ? " or " : ", ";
        words += '.' + extension;
    }
    return words;
}

}  // namespace merlon
