#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/level/level.h"

namespace merlon {

/// The text of the map's SCRIPTS lump; empty when it has none.
[[nodiscard]] std::string acsSourceOf(const Level& level);

/// With that text as its SCRIPTS lump, which then waits to be compiled.
[[nodiscard]] Level withAcsSource(Level level, const std::string& source);

/// With its BEHAVIOR lump made anew from its source by `compiler`, which takes the arguments of ZDoom's `acc`. Includes
/// are looked for beside the compiler, in the level's resource folders and in the folder of its file, if it has one.
/// The error is what the compiler has said.
[[nodiscard]] Result<Level> withAcsCompiled(Level level, const std::string& compiler, const std::string& file,
                                            const Progress& progress = {});

/// The line of the map's own source that such an error is about; 0 when it names none.
[[nodiscard]] int acsErrorLine(const std::string& message);

}  // namespace merlon
