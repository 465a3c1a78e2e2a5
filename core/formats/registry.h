#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The one list of the file formats that Merlon knows. Readers, writers, dialogs and messages all ask here.

namespace merlon {

enum class Format : std::uint8_t {
    Unknown,
    Merlon,
    Wad,
    Pk3,
    Zip,
    Json,
    Dehacked,
    Project,
    Lump,
    Obj,
    Stl,
    Gltf,
    Glb,
    GodotScene,
    Basic,
    Png,
    Jpeg,
    Bmp,
    Tga,
    Gif,
    Webp,
    Tiff,
    Netpbm,
    EsriGrid,
    /// Heights with no header.
    Samples,
    Wav,
    Ogg,
    Svg,
    Page,
    GameFile
};

/// What Merlon does with files of a format. These are bits.
enum FormatUse : unsigned {
    /// Opened and saved.
    kLevelFile = 1,
    /// Gives a level textures.
    kResourceFile = 2,
    kModelFile = 4,
    kModelExport = 8,
    kPictureFile = 16,
    kHeightmapFile = 32,
    /// Written by publishing.
    kPublishedGame = 64,
    kProjectFile = 128,
    kSoundFile = 256,
};

/// The format that an extension, without its dot and in any letter case, stands for.
[[nodiscard]] Format formatOfExtension(std::string_view extension);
/// Likewise by a path's extension.
[[nodiscard]] Format formatOf(std::string_view path);
/// Whether the format has any of the uses.
[[nodiscard]] bool isUsedAs(Format format, unsigned uses);
/// In lower case and without their dots, for each format that has any of the uses.
[[nodiscard]] std::vector<std::string> extensionsFor(unsigned uses);
/// The same for a message: ".glb, .obj or .stl".
[[nodiscard]] std::string extensionsInWords(unsigned uses);

/// Whether the path is that of a WAD or a PK3, which hold maps by name.
[[nodiscard]] inline bool holdsMaps(std::string_view path) {
    return formatOf(path) == Format::Wad || formatOf(path) == Format::Pk3;
}

}  // namespace merlon
