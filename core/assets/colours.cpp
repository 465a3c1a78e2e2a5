#include "core/assets/colours.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace merlon {

std::vector<ColourCount> coloursOf(const Image& image) {
    std::unordered_map<Colour, std::size_t> counts;
    for (const Colour pixel : image.pixels) {
        if (alphaOf(pixel) >= 128) ++counts[pixel | rgb(0, 0, 0)];
    }
    std::vector<ColourCount> all;
    for (const auto& [colour, pixels] : counts) all.push_back({colour, pixels});
    std::sort(all.begin(), all.end(), [](const ColourCount& a, const ColourCount& b) {
        return a.pixels != b.pixels ? a.pixels > b.pixels : a.colour < b.colour;
    });
    return all;
}

Image quantised(Image image, int colours) {
    const std::vector<ColourCount> all = coloursOf(image);
    if (std::ssize(all) <= colours) return image;
    // Near colours are pooled under their commonest, so that noise does not divide a colour's vote.
    struct Pool {
        ColourCount count;
        int away = 1 << 20;
    };
    std::vector<Pool> pools;
    std::unordered_map<Colour, std::size_t> places;
    for (const auto& [colour, pixels] : all) {
        const auto [place, isNew] = places.try_emplace(colour & 0xF0F0F0, pools.size());
        if (isNew) pools.push_back({{colour, 0}});
        pools[place->second].count.pixels += pixels;
    }
    std::vector<Colour> palette;
    const auto claim = [](const Pool& pool) { return std::sqrt(static_cast<double>(pool.count.pixels)) * pool.away; };
    while (std::ssize(palette) < std::min<std::ptrdiff_t>(std::max(colours, 1), std::ssize(pools))) {
        palette.push_back(std::max_element(pools.begin(), pools.end(), [&](const Pool& a, const Pool& b) {
                              return claim(a) < claim(b);
                          })->count.colour);
        for (Pool& pool : pools) pool.away = std::min(pool.away, squaredDifference(pool.count.colour, palette.back()));
    }
    for (Colour& pixel : image.pixels) {
        if (alphaOf(pixel) < 128) continue;
        pixel = *std::min_element(palette.begin(), palette.end(), [&](Colour a, Colour b) {
            return squaredDifference(a, pixel) < squaredDifference(b, pixel);
        });
    }
    return image;
}

}  // namespace merlon
