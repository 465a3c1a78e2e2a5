#pragma once

#include <string_view>

#include "core/assets/image.h"

namespace merlon {

/// Reads grey, mapped and true-colour TGA, plain or run-length coded; Qt reads only the plain true-colour ones that
/// have a footer. Throws a `Refusal`.
[[nodiscard]] Image readTga(std::string_view bytes, int largestSide);

}  // namespace merlon
