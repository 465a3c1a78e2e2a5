#include "core/base/text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace merlon {
namespace {

void appendUtf8(std::string& out, char32_t code) {
    const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> kLead{0x00, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(kLead.at(tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + !bigEndian]) << 8 |
               static_cast<unsigned char>(bytes[at + bigEndian]);
    };
    std::string out;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size()) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        appendUtf8(out, code);
    }
    return out;
}

std::string shifted(std::string_view text, char from, char to) {
    std::string out(text);
    for (char& c : out) {
        if (c >= from && c < from + 26) c = static_cast<char>(c - from + to);
    }
    return out;
}

}  // namespace

std::string upperCase(std::string_view text) { return shifted(text, 'a', 'A'); }
std::string lowerCase(std::string_view text) { return shifted(text, 'A', 'a'); }

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

bool isUtf8(std::string_view text) {
    constexpr std::array<char32_t, 4> kLeast{0, 0x80, 0x800, 0x10000};
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        if (lead < 0x80) continue;
        if (lead < 0xC0 || lead > 0xF4) return false;
        const int tail = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        char32_t code = lead & (0x3F >> tail);
        for (int i = 0; i < tail; ++i, ++at) {
            if (at == text.size() || (text[at] & 0xC0) != 0x80) return false;
            code = code << 6 | (text[at] & 0x3F);
        }
        if (code < kLeast.at(tail) || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
    }
    return true;
}

std::string decodedText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return fromUtf16(bytes.substr(2), false);
    if (bytes.starts_with("\xFE\xFF")) return fromUtf16(bytes.substr(2), true);
    return std::string(bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes);
}

std::string numberText(double number) {
    std::array<char, 400> buffer;  // written before it is read
    char* end = std::to_chars(buffer.begin(), buffer.end(), number == 0 ? 0.0 : number, std::chars_format::fixed).ptr;
    return {buffer.begin(), end};
}

std::string figure(double number) { return numberText(std::round(number * 10) / 10); }

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
    const std::string number = std::to_string(count) + " ";
    if (count == 1) return number + std::string(noun);
    return number + (plural.empty() ? std::string(noun) + "s" : std::string(plural));
}

std::string listed(const std::vector<std::string>& words, std::size_t most) {
    std::string text;
    for (std::size_t i = 0; i < words.size() && i < most; ++i) text += (i ? ", " : "") + words[i];
    if (words.size() > most) text += " and " + std::to_string(words.size() - most) + " more";
    return text;
}

}  // namespace merlon
