#include "core/script/tokens.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace merlon {
namespace script {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool continuesCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

/// Accented letters are allowed, and typographic quotes and dashes are not.
std::size_t nameLength(std::string_view text) {
    const auto other = [](unsigned char c) {
        return !((c | 32) >= 'a' && (c | 32) <= 'z') && !(c >= '0' && c <= '9') && c != '_' && c != '$' &&
               (c < 0x80 || c == 0xC2 || c == 0xE2);
    };
    return static_cast<std::size_t>(std::find_if(text.begin(), text.end(), other) - text.begin());
}

/// Two quotes stand for one.
std::optional<std::string> takeText(std::string_view& rest) {
    std::string text;
    do {
        const std::size_t end = rest.find_first_of("\"\r\n", 1);
        if (end == std::string_view::npos || rest[end] != '"') return std::nullopt;
        text += rest.substr(0, end);
        rest.remove_prefix(end + 1);
    } while (rest.starts_with('"'));
    return text.substr(1);
}

Result<Token> takeToken(std::string_view& rest, Place place) {
    if (const std::optional<double> number = takeNumber(rest)) {
        if (!std::isfinite(*number)) return errorAt(place, "the number is too large");
        return Token{Token::kNumber, textOf(*number), place, *number};
    }
    if (rest[0] == '"') {
        const std::optional<std::string> text = takeText(rest);
        if (!text) return errorAt(place, "the text has no closing quote");
        return Token{Token::kText, *text, place};
    }
    std::size_t length = nameLength(rest);
    const Token::Kind kind = length > 0 ? Token::kName : Token::kSign;
    if (kind == Token::kSign)
        length = rest.starts_with("<=") || rest.starts_with(">=") || rest.starts_with("<>") ? 2 : 1;
    if (kind == Token::kSign && std::string_view("()[],.:+-*/^=<>").find(rest[0]) == std::string_view::npos) {
        while (length < rest.size() && continuesCharacter(rest[length])) ++length;
        return errorAt(place, rest[0] >= 0 && rest[0] < ' '
                                  ? "a control character has no meaning here"
                                  : std::string(rest.substr(0, length)) + " has no meaning here");
    }
    const Token token{kind, lowered(rest.substr(0, length)), place};
    rest.remove_prefix(length);
    return token;
}

}  // namespace

Result<std::vector<Token>> tokensOf(std::string_view source) {
    if (source.size() > kLongestSource) return errorAt({}, "the script is longer than the limit of 1 MiB");
    std::vector<Token> tokens;
    std::vector<Token> open;
    Place place;
    for (bool adjoins = false; !source.empty();) {
        const std::string_view before = source;
        const bool adjoined = std::exchange(adjoins, false);
        if (source[0] == '\r' || source[0] == '\n') {
            source.remove_prefix(source.starts_with("\r\n") ? 2 : 1);
            if (open.empty()) tokens.push_back({Token::kLineEnd, {}, place});
            place = {place.line + 1, 1};
            continue;
        }
        if (source[0] == ' ' || source[0] == '\t' || source[0] == '\f' || source.starts_with(kNoBreakSpace)) {
            source.remove_prefix(source.starts_with(kNoBreakSpace) ? 2 : 1);
        } else if (source[0] == '\'' || (lowered(source.substr(0, 3)) == "rem" && nameLength(source) == 3)) {
            source.remove_prefix(std::min(source.size(), source.find_first_of("\r\n")));
        } else {
            Result<Token> token = takeToken(source, place);
            if (!token) return token.error();
            if (token->is("(") || token->is("[")) open.push_back(*token);
            if ((token->is(")") || token->is("]")) && !open.empty()) open.pop_back();
            tokens.emplace_back(*std::move(token)).adjoins = adjoined;
            adjoins = true;
        }
        for (const char c : before.substr(0, before.size() - source.size())) place.column += !continuesCharacter(c);
    }
    if (!open.empty()) return errorAt(open.back().place, "this " + open.back().text + " is never closed");
    tokens.push_back({Token::kLineEnd, {}, place});
    return tokens;
}

bool isKeyword(std::string_view name) {
    static constexpr std::array kKeywords{"and",  "else",  "elseif", "end",    "endif", "endsub", "endwhile",
                                          "for",  "gosub", "goto",   "if",     "let",   "mod",    "next",
                                          "not",  "or",    "param",  "return", "step",  "sub",    "temp",
                                          "then", "to",    "wend",   "while"};
    return std::find(kKeywords.begin(), kKeywords.end(), name) != kKeywords.end();
}

}  // namespace script

}  // namespace merlon
