#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/formats/textures/archive.h"
#include "core/game/definitions.h"

namespace merlon {

// Game configurations. Each is a NAME.json in the `games` folder beside a project, in the user's, or built in, and the
// first of those that has the name counts. A `project` is the path of a project file, or empty.

constexpr std::string_view kMerlonGame = "merlon";

/// Where the user's own configurations go. It may not exist.
[[nodiscard]] std::string userGamesFolder();

/// Merlon's own, then each family from its plainest game up, then the user's.
[[nodiscard]] std::vector<std::string> gameNames(const std::string& project = {});

/// By its name in any letter case, without any mods.
[[nodiscard]] Result<DefinitionsPtr> gameNamed(const std::string& name, const std::string& project = {});

/// As it is built in, whatever the user has of that name. It must be one of the built-in ones.
[[nodiscard]] DefinitionsPtr builtInGame(const std::string& name);

/// The plainest built-in game that takes the level's format, has the IWAD among the resources for one of its own, and
/// knows as many of the level's numbers and flags, and of the resources' lumps, as any other.
[[nodiscard]] std::string leastGameFor(const Level& level, std::span<const NamedArchive> resources);

/// The paths of those of the game's IWADs that are installed, the likeliest first. They are looked for in `DOOMWADDIR`,
/// in `DOOMWADPATH`, where distributions and engines put them, and in Steam's and GOG's folders.
[[nodiscard]] std::vector<std::string> installedIwads(const GameConfig& game);

/// The installed Freedoom that suits a map of that name, or an empty string.
[[nodiscard]] std::string findFreedoom(const std::string& mapName);

/// The IWAD that stands in for one that a level does not name: Freedoom for Doom's games, and else any installed one.
[[nodiscard]] std::string standInIwad(const GameConfig& game, const std::string& mapName);

}  // namespace merlon
