#pragma once

#include "core/game/definitions.h"
#include "core/game/game_facts.h"
#include "core/level/level.h"
#include "core/level/loss.h"

namespace merlon {

/// The level as one for another game, or in another map format, or both. Actions, how they are set off, effects, flags
/// and tags come to say the same in the new terms. What has no equal there is changed to the nearest or left out, and
/// added to the losses. A level that is in those terms already stays as it is.
///
/// A map that becomes UDMF gets the game's namespace unless one is given. It does not set the level's game.
[[nodiscard]] Level translated(const Level& level, const Definitions& from, const Definitions& to, MapFormat format,
                               Losses& losses, const std::string& udmfNamespace = {});

/// The format that a level would have in a game: its own where the game takes that, else the game's first.
[[nodiscard]] MapFormat formatIn(const GameConfig& game, const Origin& origin);

/// Makes the game's textures those of new sectors.
void useTexturesOf(const GameConfig& game, Settings& settings);

/// A level or a piece of one in the terms of the level that it is to be pasted into.
[[nodiscard]] Level fragmentFor(const Level& host, const Level& fragment, const GameFacts& facts, Losses& losses);

}  // namespace merlon
