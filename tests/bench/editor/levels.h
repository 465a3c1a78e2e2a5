#pragma once

#include "core/level/level.h"

namespace merlon {

/// Copies side by side, four to a row, each with tags of its own. The player starts in one with neighbours all round.
[[nodiscard]] Level repeated(const Level& one, int copies);

/// One sector of about that many vertices: a "comb", a "rake" (a comb on its side), a "spiral" or "holes" of ten each.
[[nodiscard]] Level oneFace(const std::string& shape, int vertices);

}  // namespace merlon
