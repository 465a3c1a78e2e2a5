#pragma once

#include <memory>
#include <string>

#include "core/assets/image.h"

namespace merlon {

/// The picture's colours, the commonest first; the 256 that stand best for them if it has more.
[[nodiscard]] std::vector<Colour> paletteOf(const Image& image);

/// The colours of a palette that stand for any other. resources/shaders/shading.glsl reads it as `at` does.
struct PaletteTable {
    /// Each of red, green and blue has 32 steps, and red runs fastest: 1,024 by 32. With dithering there are 16 of
    /// those below one another, one for each place in the pattern.
    Image image{1024, 32};

    /// Null for no palette. The last one that was made is kept, so this is quick to call for each frame.
    [[nodiscard]] static std::shared_ptr<const PaletteTable> of(const std::string& text, double dither);
    [[nodiscard]] int patternSize() const { return image.height / 32; }
    /// For the pixel that far from the lower left of the picture.
    [[nodiscard]] Colour at(Colour colour, int x, int y) const;
};

/// A pixel's place, from 0 to 15, in an ordered dither. Rows count from the bottom.
[[nodiscard]] constexpr int ditherRank(int x, int y) {
    return ((x ^ y) & 1) << 3 | (y & 1) << 2 | ((x ^ y) & 2) | (y & 2) >> 1;
}

}  // namespace merlon
