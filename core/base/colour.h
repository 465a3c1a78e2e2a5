#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merlon {

/// 0xAARRGGBB, not premultiplied.
using Colour = std::uint32_t;

constexpr Colour rgb(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}
constexpr unsigned alphaOf(Colour colour) { return colour >> 24; }
constexpr unsigned redOf(Colour colour) { return colour >> 16 & 255; }
constexpr unsigned greenOf(Colour colour) { return colour >> 8 & 255; }
constexpr unsigned blueOf(Colour colour) { return colour & 255; }

/// From #rrggbb.
[[nodiscard]] std::optional<Colour> parseColour(std::string_view text);

/// Channel by channel, opacity included.
constexpr Colour multiplied(Colour a, Colour b) {
    return rgb(redOf(a) * redOf(b) / 255, greenOf(a) * greenOf(b) / 255, blueOf(a) * blueOf(b) / 255,
               alphaOf(a) * alphaOf(b) / 255);
}

/// #rrggbb
[[nodiscard]] std::string colourText(Colour colour);

/// From a level's `palette`: nothing, "rgbi", or up to 256 colours as #rrggbb with spaces between.
[[nodiscard]] std::optional<std::vector<Colour>> paletteFrom(std::string_view text);
[[nodiscard]] std::string paletteText(const std::vector<Colour>& colours);

}  // namespace merlon
