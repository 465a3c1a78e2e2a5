#pragma once

#include <span>

#include "core/formats/textures/texture_sources.h"
#include "core/level/level.h"

namespace merlon {

/// The lumps that give a Doom engine those of the level's textures which the archives lack, in the archives' palette:
/// flats, and for walls patches, PNAMES and TEXTURE2. The archives are what the engine will load, the game first.
/// What had to be changed or left out is added to the warnings.
[[nodiscard]] Result<std::vector<Lump>> lumpsForTextures(const Level& level, const TextureLibrary& textures,
                                                         std::span<const NamedArchive> archives, Warnings& warnings);

}  // namespace merlon
