#pragma once

#include "core/script/value.h"

namespace merlon {
namespace script {

struct Token {
    enum Kind : std::uint8_t { kName, kNumber, kText, kSign, kLineEnd };
    Kind kind;
    /// A name is in lower case.
    std::string text;
    Place place;
    double number = 0;
    /// Nothing lies between it and the token before.
    bool adjoins = false;

    [[nodiscard]] bool is(std::string_view word) const { return kind != kText && text == word; }
};

constexpr std::size_t kLongestSource = 1 << 20;

/// Without comments, and without the line ends inside brackets. The last is always a line end.
[[nodiscard]] Result<std::vector<Token>> tokensOf(std::string_view source);

/// Whether the name, in lower case, is part of the language's grammar.
[[nodiscard]] bool isKeyword(std::string_view name);

}  // namespace script

}  // namespace merlon
