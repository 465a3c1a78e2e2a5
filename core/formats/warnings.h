#pragma once

#include <string>
#include <vector>

namespace merlon {

/// Things that the user should know although the work went ahead.
using Warnings = std::vector<std::string>;

}  // namespace merlon
