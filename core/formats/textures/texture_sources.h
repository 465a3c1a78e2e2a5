#pragma once

#include <map>
#include <set>
#include <span>

#include "core/assets/sprite_library.h"
#include "core/assets/texture_library.h"
#include "core/formats/textures/archive.h"
#include "core/formats/warnings.h"

namespace merlon {

/// What came of adding textures, besides the textures.
struct TextureReport {
    /// What could not be parsed, each with its file and line.
    Warnings faults;
    /// A TEXTURES lump uses a patch that no archive has, which a game may.
    bool lacksPatches = false;
    /// The colour with which each colour map tints what is seen through it, by its name in upper case.
    std::map<Name, Colour> colourMaps;
};

/// Adds the archives' textures and flats; later archives win. The palette and the patches may come from any of them.
/// Nothing is decoded until it is used. A damaged texture list is a warning. Without `readsTextures` a WAD's TEXTURES
/// lump is ignored, as by the game's engine. A folder's always counts, since a WAD gets copies of what it defines.
TextureReport addTextures(TextureLibrary& library, std::span<const NamedArchive> archives, Warnings& warnings,
                          bool readsTextures = true);

/// Adds the pictures with these paths, in lower case, as textures that go by them.
void addPicturesByPath(TextureLibrary& library, std::span<const NamedArchive> archives,
                       const std::set<std::string>& paths);

/// The archives' sprites; later archives win.
[[nodiscard]] SpriteLibrary::Lumps spritesIn(std::span<const NamedArchive> archives);

}  // namespace merlon
