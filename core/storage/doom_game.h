#pragma once

#include "core/base/result.h"
#include "core/formats/wad/wad.h"
#include "core/formats/warnings.h"

namespace merlon {

// A level as a Doom engine loads it.

/// The files that an engine needs beside the level's WAD: a whole game, which is an installed Freedoom when the level
/// names none, then the level's other WADs. Empty when there is no game.
[[nodiscard]] std::vector<std::string> gameFilesFor(const Level& level);

/// The WAD's bytes with the level's textures that neither it nor those files have.
[[nodiscard]] Result<std::string> withOwnTextures(std::string wad, const Level& level, Warnings& warnings);

/// The first of the common engines that is installed; empty when none is.
[[nodiscard]] std::string findDoomEngine();

/// Writes the level to that WAD, and returns the arguments with which an engine starts in it.
[[nodiscard]] Result<std::vector<std::string>> prepareForEngine(const Level& level, const std::string& wad,
                                                                Warnings& warnings);

}  // namespace merlon
