#pragma once

#include <string>

namespace merlon {

/// Where a file of the checkout is, such as "docs/keys.md".
[[nodiscard]] std::string sourcePath(const std::string& relative);

}  // namespace merlon
