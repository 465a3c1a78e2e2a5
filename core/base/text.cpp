#include "core/base/text.h"

#include <utf8cpp/utf8.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace merlon {
namespace {

std::string fromUtf16(std::string_view bytes, std::endian order) {
    std::u16string units(bytes.size() / 2, 0);
    const std::size_t high = order == std::endian::big ? 0 : 1;
    for (std::size_t i = 0; i < units.size(); ++i)
        units[i] =
            static_cast<unsigned char>(bytes[2 * i + high]) << 8 | static_cast<unsigned char>(bytes[2 * i + 1 - high]);
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::invalid_utf16&) {
        // Whatever reads it will refuse the bytes, and say where.
        return std::string(bytes);
    }
    return text;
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

bool isUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string decodedText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return fromUtf16(bytes.substr(2), std::endian::little);
    if (bytes.starts_with("\xFE\xFF")) return fromUtf16(bytes.substr(2), std::endian::big);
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

std::string checksumOf(std::string_view text) {
    // FNV-1a.
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const char byte : text) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[sum >> shift & 15];
    return digits;
}

}  // namespace merlon
