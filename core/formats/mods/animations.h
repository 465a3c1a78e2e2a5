#pragma once

#include <span>

#include "core/assets/texture_library.h"
#include "core/formats/mods/mod_reader.h"
#include "core/game/game_config.h"

namespace merlon {

/// Gives the library the game's animations and switches, and those of the resources' ANIMATED, SWITCHES and ANIMDEFS
/// lumps as far as the game reads them. The library must have its textures already. One that it lacks is passed over.
void addAnimations(TextureLibrary& library, std::span<const NamedArchive> resources, const GameConfig& game,
                   Warnings& faults);

}  // namespace merlon
