#include "core/assets/palette.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "core/assets/colours.h"
#include "core/base/text.h"

namespace merlon {
namespace {

constexpr unsigned kCells = 32 * 32 * 32;

Colour colourOfCell(unsigned cell) {
    return rgb((cell & 31) * 255 / 31, (cell >> 5 & 31) * 255 / 31, (cell >> 10) * 255 / 31);
}
std::array<double, 3> channelsOf(Colour colour) {
    return {1.0 * redOf(colour), 1.0 * greenOf(colour), 1.0 * blueOf(colour)};
}

unsigned cellOf(const std::array<double, 3>& channels) {
    const auto step = [&](std::size_t i) {
        return static_cast<unsigned>(std::lround(std::clamp(channels.at(i), 0.0, 255.0) * 31 / 255));
    };
    return step(0) + 32 * step(1) + 1024 * step(2);
}

PaletteTable tableOf(const std::vector<Colour>& colours, double dither) {
    PaletteTable nearest;
    for (unsigned cell = 0; cell < kCells; ++cell) {
        std::pair<int, Colour> best(1 << 30, 0);
        for (const Colour colour : colours)
            best = std::min(best, {squaredDifference(colour, colourOfCell(cell)), colour});
        nearest.image.pixels[cell] = best.second;
    }
    if (dither == 0) return nearest;
    // Each colour of a mix makes up for those before it, so that a hue which the palette lacks is not lost to grey.
    PaletteTable mixed{Image(1024, 32 * 16)};
    for (unsigned cell = 0; cell < kCells; ++cell) {
        const std::array<double, 3> wanted = channelsOf(colourOfCell(cell));
        std::array<double, 3> aim = wanted;
        std::array<std::pair<unsigned, Colour>, 16> mix;
        for (auto& [lightness, colour] : mix) {
            colour = nearest.image.pixels[cellOf(aim)];
            lightness = 3 * redOf(colour) + 6 * greenOf(colour) + blueOf(colour);
            for (std::size_t i = 0; i < 3; ++i)
                aim.at(i) += (wanted.at(i) - channelsOf(colour).at(i)) * dither * dither;
        }
        std::sort(mix.begin(), mix.end());
        for (std::size_t rank = 0; rank < mix.size(); ++rank)
            mixed.image.pixels[rank * kCells + cell] = mix.at(rank).second;
    }
    return mixed;
}

}  // namespace

std::vector<Colour> paletteOf(const Image& image) {
    std::vector<ColourCount> counts = coloursOf(image);
    if (counts.size() > 256) counts = coloursOf(quantised(image, 256));
    std::vector<Colour> colours;
    for (const ColourCount& count : counts) colours.push_back(count.colour);
    return colours;
}

std::shared_ptr<const PaletteTable> PaletteTable::of(const std::string& text, double dither) {
    static std::mutex mutex;
    static std::pair<std::pair<std::string, double>, std::shared_ptr<const PaletteTable>> last;
    const std::scoped_lock lock(mutex);
    if (text.empty()) return nullptr;
    if (last.first == std::pair(text, dither)) return last.second;
    const std::vector<Colour> colours = paletteFrom(text).value_or(std::vector<Colour>());
    last = {{text, dither}, colours.empty() ? nullptr : std::make_shared<const PaletteTable>(tableOf(colours, dither))};
    return last.second;
}

Colour PaletteTable::at(Colour colour, int x, int y) const {
    return image.pixels[ditherRank(x, y) % patternSize() * kCells + cellOf(channelsOf(colour))];
}

}  // namespace merlon
