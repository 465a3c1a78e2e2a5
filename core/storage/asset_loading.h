#pragma once

#include "core/formats/warnings.h"
#include "core/level/level.h"
#include "core/scene/assets.h"

namespace merlon {

/// The level's game with its mods, and the textures of the starter pack and then of its resources. When none of those
/// is a whole game, and the level or its resources need one, an installed one goes before them. A resource that cannot
/// be opened is a warning.
///
/// A level that names no game is taken to be for the `presumedGame`, and without that for the least that suits it.
[[nodiscard]] AssetsPtr loadAssets(const Level& level, Warnings& warnings, const std::string& presumedGame = {});

/// The game that `loadAssets` would give the level, without its mods.
[[nodiscard]] DefinitionsPtr gameOf(const Level& level);

/// Given an earlier state of the level that lacked none, it looks only at what has changed since.
[[nodiscard]] bool lacksTextures(const Level& level, const TextureLibrary& textures, const Level& whole = {});

/// Decodes every texture that the level uses, and warns of those that are missing or damaged.
void checkTextures(const Level& level, const Assets& assets, Warnings& warnings);

/// Whether assets that were loaded for one level do not serve for the other, whatever textures that uses.
[[nodiscard]] bool needsOtherAssets(const Level& one, const Level& other);

}  // namespace merlon
