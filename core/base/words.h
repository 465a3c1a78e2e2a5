#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "core/base/text.h"

namespace merlon {

// Words for the user from the layers that know no Qt. The editor puts them through its translations.

/// Set once, before any other thread runs. Without one, text stays English.
void setTranslator(std::string (*translate)(const char* english));

/// The translation, with %1, %2 and so on replaced.
[[nodiscard]] std::string translated(const char* english, std::span<const std::string> values);

/// Likewise; each value is a string or a number.
template <class... Values>
[[nodiscard]] std::string tr(const char* english, const Values&... values) {
    [[maybe_unused]] const auto spelled = []<class Any>(const Any& value) {
        if constexpr (std::is_arithmetic_v<Any>) {
            return numberText(static_cast<double>(value));
        } else {
            return std::string(value);
        }
    };
    return translated(english, std::array<std::string, sizeof...(Values)>{spelled(values)...});
}

}  // namespace merlon
