#pragma once

#include <functional>
#include <string_view>

#include "core/base/result.h"
#include "core/game/definitions.h"

namespace merlon {

/// Adds the definitions of that name to the same `Definitions`.
using Includer = std::function<Status(const std::string& name)>;

/// Adds what a definitions file or a game configuration says, in place of anything with the same number. What it
/// includes comes first. docs/games.md describes the file.
Status readDefinitions(std::string_view bytes, Definitions& definitions, const Includer& include = {});

/// Games that share their IWADs.
struct Family {
    /// Lumps that only those have. The last family has none, and takes any other IWAD.
    std::vector<std::string> marks;
    /// The plainest first.
    std::vector<std::string> games;
};

/// Only for the built-in list of them.
[[nodiscard]] std::vector<Family> readFamilies(std::string_view bytes);

}  // namespace merlon
