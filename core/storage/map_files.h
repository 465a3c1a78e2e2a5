#pragma once

#include "core/formats/wad/wad.h"

namespace merlon {

// The maps of a WAD or a PK3, alike. Every error names its file.

struct WadContents {
    std::vector<std::string> maps;
    bool isGame = false;
};

[[nodiscard]] Result<WadContents> inspectWad(const std::string& path);

/// The WAD in a PK3's `maps` folder that is the map of that name, or without a name its first, as a WAD whose map has
/// that name. Nothing when it has no such map.
[[nodiscard]] Result<std::optional<Wad>> readMapInPk3(const std::string& path, const std::string& name);

/// The folder of the ZDoom mod that has this WAD in its `maps` folder; empty for any other WAD.
[[nodiscard]] std::string modFolderAround(const std::string& wad);

/// The slot after this one, such as MAP10 or E2M1.
[[nodiscard]] std::string nextSlot(const std::string& slot);

}  // namespace merlon
