#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace merlon {

/// As RFC 4648 has it, with padding.
[[nodiscard]] std::string toBase64(std::string_view bytes);
/// Nothing when a character does not belong.
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

}  // namespace merlon
