#include "core/formats/json/base64.h"

#include <array>

namespace merlon {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string toBase64(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    unsigned held = 0;
    int bits = 0;
    for (const char byte : bytes) {
        held = held << 8 | static_cast<unsigned char>(byte);
        for (bits += 8; bits >= 6;) text += kDigits[held >> (bits -= 6) & 63];
    }
    if (bits > 0) text += kDigits[held << (6 - bits) & 63];
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

std::optional<std::string> fromBase64(std::string_view text) {
    static constexpr auto kValues = [] {
        std::array<int, 256> values{};
        values.fill(-1);
        for (int i = 0; i < 64; ++i) values.at(kDigits[i]) = i;
        return values;
    }();
    std::string bytes;
    unsigned held = 0;
    int bits = 0;
    for (const char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        const int value = kValues.at(static_cast<unsigned char>(digit));
        if (value < 0) return std::nullopt;
        held = held << 6 | value;
        if ((bits += 6) >= 8) bytes += static_cast<char>(held >> (bits -= 8));
    }
    return bytes;
}

}  // namespace merlon
