#pragma once

#include <string>
#include <vector>

#include "core/formats/textures/archive.h"
#include "core/formats/warnings.h"
#include "core/level/level.h"
#include "core/scene/assets.h"

namespace merlon {

/// A WAD, a PK3, a folder or a .atlas.json.
[[nodiscard]] Result<Archive> openResource(const std::string& path);
/// The picture that an atlas cuts up; empty for any other resource.
[[nodiscard]] std::string pictureOfAtlas(const std::string& path);

/// As a level keeps it: that of a picture, or the PLAYPAL of a WAD or PK3.
[[nodiscard]] Result<std::string> paletteIn(const std::string& path);
/// The last among the level's resources, else Freedoom's.
[[nodiscard]] Result<std::string> doomPaletteFor(const Level& level);

/// The installed Freedoom that suits a map of that name, or an empty string. It is looked for in `DOOMWADDIR`,
/// in `DOOMWADPATH`, and where distributions put it.
[[nodiscard]] std::string findFreedoom(const std::string& mapName);

[[nodiscard]] bool lacksTextures(const Level& level, const TextureLibrary& textures);

/// The starter pack, then the level's resources. When none of those is a whole game, and the level or its resources
/// need one, an installed Freedoom goes before them. A resource that cannot be opened is a warning.
[[nodiscard]] AssetsPtr loadAssets(const Level& level, Warnings& warnings);

/// Decodes every texture that the level uses, and warns of those that are missing or damaged.
void checkTextures(const Level& level, const Assets& assets, Warnings& warnings);

/// Whether the file starts as a whole game, an IWAD, does.
[[nodiscard]] bool isGameFile(const std::string& path);
/// Whether it starts as a WAD of either kind does.
[[nodiscard]] bool isWadFile(const std::string& path);
[[nodiscard]] Result<Wad> readWad(const std::string& path);

}  // namespace merlon
