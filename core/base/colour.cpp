#include "core/base/colour.h"

#include <charconv>
#include <sstream>

#include "core/base/text.h"

namespace merlon {

std::optional<Colour> parseColour(std::string_view text) {
    Colour colour = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(&text[1], text.data() + 7, colour, 16).ptr != text.data() + 7)
        return std::nullopt;
    return colour | rgb(0, 0, 0);
}

std::string colourText(Colour colour) {
    std::string text = "#";
    for (int shift = 20; shift >= 0; shift -= 4) text += "0123456789abcdef"[colour >> shift & 15];
    return text;
}

std::optional<std::vector<Colour>> paletteFrom(std::string_view text) {
    std::vector<Colour> colours;
    if (lowerCase(trimmed(text)) == "rgbi") {
        // A bit each for red, green, blue and intensity; monitors made dark yellow brown.
        for (unsigned i = 0; i < 16; ++i) {
            const auto level = [&](unsigned bit) { return (i >> bit & 1) * 170 + (i >> 3) * 85; };
            colours.push_back(rgb(level(2), i == 6 ? 85 : level(1), level(0)));
        }
        return colours;
    }
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
        const std::optional<Colour> colour = parseColour(word);
        if (!colour || colours.size() == 256) return std::nullopt;
        colours.push_back(*colour);
    }
    return colours;
}

std::string paletteText(const std::vector<Colour>& colours) {
    std::string text;
    for (const Colour colour : colours) text += (text.empty() ? "" : " ") + colourText(colour);
    return text;
}

}  // namespace merlon
