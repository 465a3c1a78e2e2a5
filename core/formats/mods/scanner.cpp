#include "core/formats/mods/scanner.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/text.h"

namespace merlon {
namespace {

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool isWordLetter(char c) {
    return isLetter(c) || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '$' ||
           static_cast<unsigned char>(c) > 127;
}

std::optional<double> numberOfWord(std::string_view word) {
    if (word.starts_with("0x") || word.starts_with("0X")) {
        int value = 0;
        const char* end = word.data() + word.size();
        return std::from_chars(word.data() + 2, end, value, 16).ptr == end ? std::optional<double>(value)
                                                                           : std::nullopt;
    }
    if (word.ends_with('f')) word.remove_suffix(1);
    return parseNumber(word);
}

}  // namespace

Scanner::Scanner(std::string_view bytes, Semicolon semicolon) : text_(decodedText(bytes)), semicolon_(semicolon) {
    if (text_.find('\n') == std::string::npos) std::replace(text_.begin(), text_.end(), '\r', '\n');
    // Code that has been copied from a web page has spaces that do not break.
    for (std::size_t at = 0; (at = text_.find("\xC2\xA0", at)) != std::string::npos;) text_.replace(at, 2, "  ");
    advance();
}

void Scanner::skipSpace(Token& token) {
    const auto skipTo = [&](std::string_view end, std::size_t past) {
        const std::size_t found = text_.find(end, at_ + 1 + past / 2);
        const std::size_t stop = found == std::string::npos ? text_.size() : found + past;
        const std::string_view skipped = std::string_view(text_).substr(at_, stop - at_);
        lineAt_ += static_cast<int>(std::count(skipped.begin(), skipped.end(), '\n'));
        at_ = stop;
        return skipped;
    };
    while (at_ < text_.size()) {
        if (static_cast<unsigned char>(text_[at_]) <= ' ') {
            lineAt_ += text_[at_++] == '\n';
        } else if (text_.compare(at_, 2, "/*") == 0) {
            skipTo("*/", 2);
        } else if (text_.compare(at_, 2, "//") == 0 || (text_[at_] == ';' && semicolon_ == Semicolon::Comment)) {
            const std::string_view comment = skipTo("\n", 0);
            if (comment.starts_with("//$")) token.editorKeys.emplace_back(trimmed(comment.substr(3)));
        } else {
            return;
        }
    }
}

void Scanner::advance() {
    Token token;
    skipSpace(token);
    token.line = lineAt_;
    const char first = at_ < text_.size() ? text_[at_] : '\0';
    // ZScript has names in single quotes, but elsewhere a lone one is only a symbol.
    const bool isQuoted =
        first == '"' || (first == '\'' && text_[std::min(text_.find_first_of("'\n", at_ + 1), text_.size())] == '\'');
    if (isQuoted) {
        token.kind = Token::Kind::Text;
        for (++at_; at_ < text_.size() && text_[at_] != first; ++at_) {
            // Sprites have frames and paths have folders that end in a backslash, so only these two are escapes.
            const bool isEscape = text_[at_] == '\\' && (text_[at_ + 1] == first || text_[at_ + 1] == '\\');
            token.text += text_[at_ += isEscape];
            lineAt_ += text_[at_] == '\n';
        }
        at_ = std::min(at_ + 1, text_.size());
    } else if (isWordLetter(first)) {
        token.kind = Token::Kind::Word;
        while (isWordLetter(text_[at_]) ||
               (text_[at_] == '-' && isLetter(token.text[0]) && isWordLetter(text_[at_ + 1])))
            token.text += text_[at_++];
    } else if (at_ < text_.size()) {
        token.kind = Token::Kind::Symbol;
        token.text = text_[at_++];
    }
    next_ = std::move(token);
}

bool Scanner::nextIs(std::string_view lowerCaseWord) const {
    return next_.kind != Token::Kind::Text && next_.text.size() == lowerCaseWord.size() &&
           lowerCase(next_.text) == lowerCaseWord;
}

bool Scanner::nextIsNumber() const {
    return nextIs("-") || (next_.kind == Token::Kind::Word && numberOfWord(next_.text));
}

bool Scanner::accept(std::string_view lowerCaseWord) {
    if (!nextIs(lowerCaseWord)) return false;
    take();
    return true;
}

void Scanner::refuse(const std::string& expected) {
    constexpr std::size_t kMostShown = 40;
    line_ = next_.line;
    throw Refusal(atEnd() ? "the file ends where " + expected + " should be"
                          : "there is \"" + next_.text.substr(0, kMostShown) + "\" where " + expected + " should be");
}

Scanner::Token Scanner::take() {
    if (atEnd()) refuse(depth_ > 0 ? "a closing brace" : "more");
    depth_ = std::max(0, depth_ + nextIs("{") - nextIs("}"));
    line_ = next_.line;
    Token token = std::move(next_);
    advance();
    return token;
}

void Scanner::expect(std::string_view symbol) {
    if (!accept(symbol)) refuse('"' + std::string(symbol) + '"');
}

std::string Scanner::name() {
    if (next_.kind != Token::Kind::Word && next_.kind != Token::Kind::Text) refuse("a name");
    return take().text;
}

std::string Scanner::keyword() { return lowerCase(name()); }

double Scanner::number() {
    constexpr double kLargest = 1e9;
    const double sign = accept("-") ? -1 : 1;
    accept("+");
    const std::optional<double> value = numberOfWord(next_.text);
    if (!value || std::abs(*value) > kLargest) refuse("a number");
    take();
    return sign * *value;
}

int Scanner::whole() { return static_cast<int>(number()); }

void Scanner::leaveTo(int depth) {
    while (depth_ > depth) take();
}

void Scanner::skipLine() {
    while (isOnSameLine() && !nextIs("{") && !nextIs("}")) take();
}

std::string Scanner::path() {
    if (next_.kind == Token::Kind::Text) return name();
    std::string whole = take().text;
    while (isOnSameLine()) whole += take().text;
    return whole;
}

}  // namespace merlon
