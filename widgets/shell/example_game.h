#pragma once

#include <QString>

#include "core/base/result.h"

namespace merlon {

/// The folder of the user's own copy of the example game, which can be changed and published as any project can.
[[nodiscard]] QString exampleGameFolder();

/// Copies there whichever of its files are missing. Returns the project's path.
[[nodiscard]] Result<std::string> ownExampleGame();

}  // namespace merlon
