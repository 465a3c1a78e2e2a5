#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/level/level.h"

// The .merlon format; docs/formats.md describes it.
namespace merlon {

/// The one that is written. Every earlier one is read too.
constexpr int kLevelFileVersion = 4;

/// Resource paths are returned as the file has them.
[[nodiscard]] Result<Level> readLevelFile(std::string_view bytes);

/// One record a line, in id order. Equal levels give equal bytes.
[[nodiscard]] std::string writeLevelFile(const Level& level);

}  // namespace merlon
