#pragma once

#include "core/level/loss.h"

namespace merlon {

/// The level in a namespace whose engines read all that it uses, and with whole numbers where the specification wants
/// them. A namespace that knows its keys stays as it is.
[[nodiscard]] Level lowerForUdmf(const Level& level, Losses& losses);

}  // namespace merlon
