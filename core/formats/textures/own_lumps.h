#pragma once

#include "core/formats/wad/wad.h"

// The lumps that Merlon adds to a WAD so that an engine has the level's textures. They are one run, whose first lump,
// MERLONTX, lists them, and every save makes them anew. docs/formats.md has the layout.
namespace merlon {

/// A texture in Doom's own format.
struct EmbeddedPicture {
    enum class Use : std::uint8_t {
        /// Opaque, and stacked to the 128 rows at which Doom repeats a wall.
        Wall,
        /// With its holes and its own height, to hang in an opening.
        Masked,
        Flat,
    };

    /// As the level has it, in upper case.
    Name name;
    Use use = Use::Wall;
    /// As the map in the WAD has it.
    std::string wadName;
    /// That of the patch or flat that holds it.
    std::string lumpName;
    /// Of one repeat.
    int width = 0;
    int height = 0;
    /// It is a copy of one of Merlon's starter textures.
    bool isBuiltIn = false;
    std::string bytes;
};

/// A WAD, parted into the mapper's lumps and Merlon's.
struct OwnLumps {
    Wad rest;
    std::vector<Lump> lumps;
    std::vector<EmbeddedPicture> pictures;

    OwnLumps() = default;
    /// Once another program has changed any of Merlon's lumps, all of them are the mapper's.
    explicit OwnLumps(const Wad& wad);

    /// Gives a map of this WAD the texture names back that it was saved with.
    void restoreNames(Level& level) const;
};

/// The lumps, with MERLONTX before them. They must hold every picture's.
[[nodiscard]] std::vector<Lump> markedAsOwn(std::vector<Lump> lumps, const std::vector<EmbeddedPicture>& pictures);

}  // namespace merlon
