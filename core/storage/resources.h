#pragma once

#include <string>
#include <vector>

#include "core/formats/textures/archive.h"
#include "core/formats/warnings.h"
#include "core/level/level.h"
#include "core/scene/assets.h"

namespace merlon {

/// A WAD, a PK3, a folder, a DeHackEd patch or a .atlas.json.
[[nodiscard]] Result<Archive> openResource(const std::string& path);
/// The picture that an atlas cuts up; empty for any other resource.
[[nodiscard]] std::string pictureOfAtlas(const std::string& path);

/// As a level keeps it: that of a picture, or the PLAYPAL of a WAD or PK3.
[[nodiscard]] Result<std::string> paletteIn(const std::string& path);
/// The last among the level's resources, else Freedoom's.
[[nodiscard]] Result<std::string> doomPaletteFor(const Level& level);

/// Whether the file starts as a whole game, an IWAD, does.
[[nodiscard]] bool isGameFile(const std::string& path);
/// Whether it starts as a WAD of either kind does.
[[nodiscard]] bool isWadFile(const std::string& path);
[[nodiscard]] Result<Wad> readWad(const std::string& path);

}  // namespace merlon
