#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/assets/texture_library.h"
#include "core/formats/textures/own_lumps.h"
#include "core/formats/wad/wad.h"

namespace merlon {

/// The files of one resource, whether it is a WAD, a PK3 or a folder.
struct Archive {
    /// Where a file lies says what it is: between a WAD's markers, or in a PK3's top folder.
    enum class Namespace : std::uint8_t {
        Global,
        Flats,
        Patches,
        Textures,
        Sprites,
        ColourMaps,
        /// Anything else in a folder, which is found by its path: scripts, models, maps.
        Other
    };

    struct File {
        Namespace space = Namespace::Global;
        /// In upper case, without folder or extension.
        std::string name;
        /// From the archive's root; empty in a WAD.
        std::string path;
        /// Safe on any thread, for as long as the function lives.
        std::function<Result<std::string>()> read;
        /// Whoever opens the resource fills this in.
        PictureSource source;

        /// Whether it is a lump of that name at the root, as TEXTURES.walls.txt is one called TEXTURES.
        [[nodiscard]] bool isLump(std::string_view lump) const;
    };

    std::vector<File> files;
    /// What Merlon has embedded in a WAD. They stand in for textures that no resource has any more.
    std::vector<EmbeddedPicture> embedded;
    /// It is a whole game, with a palette and textures that patches rely on.
    bool isGame = false;

    /// Adds the WAD's lumps, other than its maps.
    void add(const Wad& whole);
    /// Adds a file of a PK3 or folder, unless it is hidden. In a `loose` folder, one that is not laid
    /// out like a PK3, every picture is a texture.
    void add(const std::string& path, bool loose, std::function<Result<std::string>()> read);

    /// Whether the path lies in one of the top folders that PK3s keep pictures in.
    [[nodiscard]] static bool isInPictureFolder(const std::string& path);
    /// Whether it is one of the lumps at the root by which a mod defines things, maps or textures.
    [[nodiscard]] static bool isModLump(const std::string& path);
    [[nodiscard]] bool has(std::string_view lump) const;
    /// Whether it has anything that changes how a level looks, or what its numbers mean.
    [[nodiscard]] bool hasContent() const;
};

struct NamedArchive {
    /// For messages.
    std::string name;
    Archive archive;
};

}  // namespace merlon
