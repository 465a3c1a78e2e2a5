#pragma once

#include "core/base/result.h"
#include "core/formats/warnings.h"
#include "core/game/game_config.h"
#include "core/level/level.h"

namespace merlon {

// A level as a Doom engine loads it.

/// The files that an engine needs beside the level's WAD.
struct GameFiles {
    /// The level's own, else the installed one that stands in for it. Empty when there is neither.
    std::string game;
    /// The level's other WADs, in order.
    std::vector<std::string> patches;
};
/// `takesPk3s` adds the PK3s, and the folders that are laid out like one, which only ZDoom loads.
[[nodiscard]] GameFiles gameFilesFor(const Level& level, const GameConfig& game, const std::string& slot,
                                     bool takesPk3s);

/// The level's name, or where its game counts maps the other way, that game's name for the same place: E1M2 for MAP02.
[[nodiscard]] std::string slotFor(const Level& level);

/// Whether a map of that game and format is played by ZDoom, rather than by an engine that keeps Doom's ways of
/// loading.
[[nodiscard]] bool isForZDoom(const GameConfig& game, MapFormat format);

/// What follows `-warp` for that slot: its number, or its episode and map. Empty for a name that is no slot.
[[nodiscard]] std::vector<std::string> warpNumbersOf(const std::string& slot);

}  // namespace merlon
