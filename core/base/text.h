#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text helpers that behave the same in every locale.
namespace merlon {

[[nodiscard]] std::string upperCase(std::string_view text);
[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] bool isUtf8(std::string_view text);

/// A text file's bytes as UTF-8: a byte order mark is dropped, and UTF-16 with one is converted.
[[nodiscard]] std::string decodedText(std::string_view bytes);

/// The shortest decimal without an exponent that reads back as the same number: "128", "-0.5".
[[nodiscard]] std::string numberText(double number);

/// Rounded to one decimal, for a label or a message.
[[nodiscard]] std::string figure(double number);

/// The finite number that the whole text spells, with an optional sign and a point for decimals.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// "1 wall", "3 walls". The plural defaults to the noun and an s.
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

/// "a, b, c", or "a, b and 4 more" past `most` words.
[[nodiscard]] std::string listed(const std::vector<std::string>& words, std::size_t most = 8);

/// Sixteen hexadecimal digits that tell one text from another, the same on every machine. It is no defence against
/// forgery.
[[nodiscard]] std::string checksumOf(std::string_view text);

}  // namespace merlon
