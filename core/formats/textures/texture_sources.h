#pragma once

#include <span>

#include "core/assets/sprite_library.h"
#include "core/assets/texture_library.h"
#include "core/formats/textures/archive.h"
#include "core/formats/warnings.h"

namespace merlon {

struct NamedArchive {
    /// For messages.
    std::string name;
    Archive archive;
};

/// Adds the archives' textures and flats; later archives win. The palette and the patches may come from any of them.
/// Nothing is decoded until it is used. A damaged texture list is a warning.
void addTextures(TextureLibrary& library, std::span<const NamedArchive> archives, Warnings& warnings);

/// The archives' sprites; later archives win.
[[nodiscard]] SpriteLibrary::Lumps spritesIn(std::span<const NamedArchive> archives);

}  // namespace merlon
