#pragma once

#include <map>

#include "core/base/progress.h"
#include "core/export/model/batches.h"

namespace merlon {

// The .merlonpak format, and the pages that hold one; docs/publishing.md describes them.

constexpr int kGameFileVersion = 10;

struct GameFile {
    std::string bytes;
    /// How many of them are models, textures and so on.
    std::map<std::string, std::size_t> sizes;
    /// Those of the art in it, which its index holds too.
    std::string licences;
};

/// All of a game but its levels.
struct GameCover {
    std::string title;
    std::string licences;
    /// What exits and saves call each level.
    std::vector<std::string> levelNames;
    /// A PNG, or nothing.
    std::string picture;
    std::string introduction;
    std::string credits;
};

/// The game starts in the first of the cover's levels. The same scenes give the same bytes.
[[nodiscard]] Result<GameFile> writeGameFile(SceneSource sceneOf, const GameCover& cover,
                                             double terrainError = kDefaultTerrainError, const Progress& progress = {});

/// The player's page with its script, the title and the game in it. A `live` page asks its server for newer games.
[[nodiscard]] std::string writeGamePage(std::string_view page, std::string_view script, const std::string& title,
                                        const GameFile& game, bool live = false);

/// A zip of that page as index.html.
[[nodiscard]] Result<std::string> zippedPage(const std::string& page);

}  // namespace merlon
