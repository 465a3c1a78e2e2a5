#pragma once

#include "core/base/result.h"
#include "core/formats/warnings.h"
#include "core/level/level.h"

namespace merlon {

// A level as a Doom engine loads it.

/// The files that an engine needs beside the level's WAD.
struct GameFiles {
    /// The level's own, else the installed Freedoom that suits the slot. Empty when there is neither.
    std::string game;
    /// The level's other WADs, in order.
    std::vector<std::string> patches;
};
/// `takesPk3s` adds the PK3s, and the folders that are laid out like one, which only ZDoom loads.
[[nodiscard]] GameFiles gameFilesFor(const Level& level, const std::string& slot, bool takesPk3s);

/// The level's name, or where its game counts maps the other way, that game's name for the same place: E1M2 for MAP02.
[[nodiscard]] std::string slotFor(const Level& level);

/// The first of the common engines that is installed; empty when none is.
[[nodiscard]] std::string findDoomEngine();

/// Writes the level to that WAD, with the lumps of the WAD that is its `source`, and returns the arguments with which
/// the engine of that name starts in it.
[[nodiscard]] Result<std::vector<std::string>> prepareForEngine(const Level& level, const std::string& source,
                                                                const std::string& wad, const std::string& engine,
                                                                Warnings& warnings);

}  // namespace merlon
