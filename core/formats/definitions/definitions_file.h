#pragma once

#include <string_view>

#include "core/base/result.h"
#include "core/game/definitions.h"

namespace merlon {

/// Adds what a definitions file says, in place of anything with the same number.
Status readDefinitions(std::string_view bytes, Definitions& definitions);

}  // namespace merlon
