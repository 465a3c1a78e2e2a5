#include "core/formats/udmf/syntax.h"

#include <charconv>
#include <unordered_map>

#include "core/base/text.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {
namespace {

/// Far more than any engine defines, and few enough to search one by one.
constexpr std::size_t kMostKeys = 4096;

/// The letters that ZDoom reads after a backslash, and what each stands for. 0x1C starts a change of colour.
constexpr std::string_view kEscapeLetters = "\\\"nrtcabfv";
constexpr std::string_view kEscaped = "\\\"\n\r\t\x1C\a\b\f\v";

/// Adds what the text after a backslash stands for, and returns how much of the text that took.
std::size_t unescape(std::string_view text, std::string& out) {
    const bool isHex = text[0] == 'x' || text[0] == 'X';
    const std::string_view digits = isHex ? text.substr(1, 2) : text.substr(0, 3);
    unsigned code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, isHex ? 16 : 8).ptr;
    if (end != digits.data()) {
        out += static_cast<char>(code);
        return end - text.data();
    }
    const std::size_t known = kEscapeLetters.find(text[0]);
    if (text[0] != '\n') out += known == std::string_view::npos ? text[0] : kEscaped[known];
    return 1;
}

class Parser {
public:
    explicit Parser(std::string_view text) : text_(text) {}

    void parse(const std::function<void(UdmfBlock&)>& take) {
        UdmfBlock header{.line = 1};
        UdmfBlock block;
        while (skipSpace()) {
            const Name name = key();
            if (!accept('{')) {
                assignment(name, header);
                continue;
            }
            block.kind = name.text();
            block.line = lastLine_;
            block.keys.clear();
            while (!accept('}')) {
                if (!skipSpace())
                    fail("the " + block.kind + " from line " + std::to_string(block.line) + " has no closing }");
                assignment(key(), block);
            }
            take(block);
        }
        take(header);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Refusal("TEXTMAP line " + std::to_string(lastLine_) + ": " + cause);
    }

    void advanceTo(std::size_t end) {
        line_ += static_cast<int>(std::count(text_.begin() + at_, text_.begin() + end, '\n'));
        at_ = end;
    }

    /// Returns whether anything follows.
    bool skipSpace() {
        while (at_ < text_.size()) {
            const std::string_view rest = text_.substr(at_);
            if (static_cast<unsigned char>(rest[0]) <= ' ') {
                const bool loneReturn = rest[0] == '\r' && !rest.starts_with("\r\n");
                line_ += rest[0] == '\n' || loneReturn;
                ++at_;
            } else if (rest.starts_with("\xC2\xA0")) {
                at_ += 2;  // a no-break space, from text pasted out of a web page
            } else if (rest.starts_with("//")) {
                at_ = std::min(text_.size(), text_.find_first_of("\r\n", at_));
            } else if (rest.starts_with("/*")) {
                const std::size_t end = text_.find("*/", at_ + 2);
                lastLine_ = line_;
                if (end == std::string_view::npos) fail("a comment has no closing */");
                advanceTo(end + 2);
            } else {
                return true;
            }
        }
        return false;
    }

    bool accept(char wanted) {
        if (!skipSpace() || text_[at_] != wanted) return false;
        ++at_;
        return true;
    }

    std::string_view word() {
        skipSpace();
        lastLine_ = line_;
        const std::size_t start = at_;
        const auto ends = [](char c) {
            return static_cast<unsigned char>(c) <= ' ' || c == ';' || c == '=' || c == '{' || c == '}' || c == '"' ||
                   c == '/' || c == '\xC2';
        };
        while (at_ < text_.size() && !ends(text_[at_])) ++at_;
        return text_.substr(start, at_ - start);
    }

    Name key() {
        const std::string_view spelling = word();
        if (const auto found = keys_.find(spelling); found != keys_.end()) return found->second;
        if (!isUdmfKey(spelling)) {
            fail("expected a key, found \"" +
                 std::string(spelling.empty() ? text_.substr(at_, 1) : spelling.substr(0, 40)) + "\"");
        }
        return keys_[spelling] = Name(lowerCase(spelling));
    }

    std::string quoted() {
        std::string value;
        std::size_t end = at_;
        for (; end < text_.size() && text_[end] != '"'; ++end) {
            if (text_[end] == '\\' && end + 1 < text_.size()) {
                end += unescape(text_.substr(end + 1), value);
            } else {
                value += text_[end];
            }
        }
        if (end == text_.size()) fail("a string has no closing quote");
        advanceTo(end + 1);
        return value;
    }

    Value value(Name name) {
        if (accept('"')) return quoted();
        const std::string_view spelling = word();
        if (spelling.empty()) fail(name.text() + " has no value");
        Value read = udmfValue(spelling);
        if (std::holds_alternative<std::string>(read) && !isUdmfKey(spelling)) {
            fail(name.text() + " is " + std::string(spelling.substr(0, 40)) +
                 ", which is no number in range; decimals take a point");
        }
        return read;
    }

    void assignment(Name name, UdmfBlock& block) {
        if (!accept('=')) fail("expected = after " + name.text());
        Value read = value(name);
        if (!accept(';')) fail("expected ; after the value of " + name.text());
        const auto earlier =
            std::find_if(block.keys.begin(), block.keys.end(), [&](const Extra& e) { return e.key == name; });
        if (earlier != block.keys.end()) {
            earlier->value = std::move(read);
        } else if (block.keys.size() < kMostKeys) {
            block.keys.push_back({name, std::move(read)});
        } else {
            fail("a block has more than " + std::to_string(kMostKeys) + " keys");
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int line_ = 1;
    /// Of the last word read, which is where a mistake belongs.
    int lastLine_ = 1;
    std::unordered_map<std::string_view, Name> keys_;
};

}  // namespace

void parseUdmf(std::string_view text, const std::function<void(UdmfBlock&)>& take) { Parser(text).parse(take); }

bool isUdmfKey(std::string_view text) {
    const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    return !text.empty() && letter(text[0]) &&
           std::all_of(text.begin(), text.end(), [&](char c) { return letter(c) || (c >= '0' && c <= '9'); });
}

Value udmfValue(std::string_view word) {
    const bool negative = word.starts_with('-');
    std::string_view digits = word.substr(negative || word.starts_with('+'));
    const bool hex = digits.starts_with("0x") || digits.starts_with("0X");
    digits.remove_prefix(hex ? 2 : 0);
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), whole, hex ? 16 : 10);
    if (error == std::errc{} && end == digits.data() + digits.size() && whole >= 0) return negative ? -whole : whole;
    if (const std::optional<double> real = parseNumber(word)) return *real;
    const std::string lower = lowerCase(word);
    if (lower == "true" || lower == "false") return lower == "true";
    return std::string(word);
}

std::string udmfText(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
    if (const auto* real = std::get_if<double>(&value)) {
        const std::string text = numberText(*real);
        return text.find('.') == std::string::npos ? text + ".0" : text;
    }
    std::string text = "\"";
    for (const char c : std::get<std::string>(value)) {
        const std::size_t known = kEscaped.find(c);
        if (known != std::string_view::npos) text += '\\';
        text += known == std::string_view::npos ? c : kEscapeLetters[known];
    }
    return text + '"';
}

}  // namespace merlon
