#pragma once

#include "core/storage/level_io.h"
#include "tests/support/levels.h"

namespace merlon {

// Levels for a game, and what Merlon makes of them.

[[nodiscard]] AssetsPtr assetsOf(const Level& level);

/// A new level with those options, after these operations. They may use ' for ".
[[nodiscard]] Topology levelFor(const OpenOptions& options, const std::vector<std::string>& operations);

/// The message of each of its problems.
[[nodiscard]] std::vector<std::string> complaintsAbout(const Topology& level);

/// Copies tests/fixtures/foundry into the folder. Returns the path of its project file.
std::string copyFoundry(const Scratch& scratch, const std::string& name = "foundry");

}  // namespace merlon
