#pragma once

#include <optional>

#include "core/formats/warnings.h"
#include "core/game/definitions.h"

namespace merlon {

struct EngineSettings {
    /// From 1 to 5.
    int skill = 3;
    bool hasMonsters = true;
    /// One of PrBoom's levels, in place of the game's own.
    std::optional<int> compatibility;
};

/// The path of a program that can play a map of that game and format: the `preferred` one unless Merlon knows that it
/// cannot, and else the first such that is installed. The error says which would do.
[[nodiscard]] Result<std::string> findEngine(const Definitions& definitions, MapFormat format,
                                             const std::string& preferred = {});

struct EngineTest {
    /// The file that the level came from. A WAD's other lumps go along.
    std::string source;
    /// Where the files for the engine are written.
    std::string folder;
    std::string program;
    EngineSettings settings;
};

/// Writes the level as a WAD, and returns the arguments with which the program starts in it with all that it needs.
[[nodiscard]] Result<std::vector<std::string>> prepareForEngine(const Level& level, const Definitions& definitions,
                                                                const EngineTest& test, Warnings& warnings);

}  // namespace merlon
