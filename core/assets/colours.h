#pragma once

#include <string>
#include <vector>

#include "core/assets/image.h"

namespace merlon {

// A picture's colours, and making do with fewer.

[[nodiscard]] constexpr int squaredDifference(Colour a, Colour b) {
    const auto squared = [](int one, int other) { return (one - other) * (one - other); };
    return squared(redOf(a), redOf(b)) + squared(greenOf(a), greenOf(b)) + squared(blueOf(a), blueOf(b));
}
/// Whether it looks nearer to white than to black.
[[nodiscard]] constexpr bool isLight(Colour colour) {
    return 299 * redOf(colour) + 587 * greenOf(colour) + 114 * blueOf(colour) >= 127'500;
}

struct ColourCount {
    Colour colour;
    std::size_t pixels;
};
/// Those of the pixels that are at least half opaque, the commonest first.
[[nodiscard]] std::vector<ColourCount> coloursOf(const Image& image);

/// With at most that many colours, each one that the picture has. They are the common colours that are least alike, so
/// a JPEG of flat colours gets those back rather than the blurs between them.
[[nodiscard]] Image quantised(Image image, int colours);

}  // namespace merlon
