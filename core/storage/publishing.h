#pragma once

#include "core/export/game/game_file.h"
#include "core/formats/project/project_file.h"
#include "core/formats/warnings.h"
#include "core/storage/trust.h"

namespace merlon {

/// A level, and what to call it in a message.
struct NamedLevel {
    std::string name;
    Level level;
    /// Its file, when it has one. What lies under that folder is trusted.
    std::string path;
};

struct PublishOptions {
    std::string title;
    double terrainError = kDefaultTerrainError;
    Trust trust;
    FrontPage front;
};

/// What exits and saves call a level: the name of its map in a WAD or a PK3, and else of its file, in lower case.
[[nodiscard]] std::string nameInCampaign(const std::string& path, const std::string& map);

/// Checks the levels, and packs them. A missing asset or player start is an error that lists them all, as are files
/// that are not trusted; the levels' other errors are warnings.
[[nodiscard]] Result<GameFile> packGame(const std::vector<NamedLevel>& levels, const PublishOptions& options,
                                        Warnings& warnings, const Progress& progress = {});

/// The built-in player with the game in it.
[[nodiscard]] std::string pageFor(const GameFile& game, const std::string& title, bool live = false);

/// Writes an .html, a .zip or a .merlonpak, whole or not at all. Returns the sizes by kind, in words.
[[nodiscard]] Result<std::string> publish(const std::string& path, const std::vector<NamedLevel>& levels,
                                          const PublishOptions& options, Warnings& warnings,
                                          const Progress& progress = {});

}  // namespace merlon
