#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace merlon {

/// For each parser, what hands it any bytes and then uses what comes back as the product would.
[[nodiscard]] const std::map<std::string, std::function<void(std::string_view)>>& fuzzTargets();

}  // namespace merlon
