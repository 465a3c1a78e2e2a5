#include "core/render/atlas.h"

#include <algorithm>

namespace merlon {

std::optional<Atlas::Place> Atlas::placeOf(const Texture& texture) {
    if (const auto known = places_.find(&texture); known != places_.end()) return known->second;
    int level = 0;
    while (std::max(texture.mip(level).width, texture.mip(level).height) > largest_) ++level;
    const Image& source = texture.mip(level);
    const auto aligned = [](int size) { return (size + (1 << kMipLevels) - 1) >> kMipLevels << kMipLevels; };
    const int width = aligned(source.width);
    const int height = aligned(source.height);

    auto shelf = std::find_if(shelves_.begin(), shelves_.end(), [&](const Shelf& s) {
        return s.height >= height && s.height < 2 * height && s.used + width <= kWidth;
    });
    if (shelf == shelves_.end()) {
        const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
        if (top + height > kTallest) return std::nullopt;
        shelf = shelves_.insert(shelves_.end(), {top, height, 0});
        image_.height = std::max(image_.height, top + height);
        // Memory that is only reserved costs nothing, and saves copying a picture that grows shelf by shelf.
        image_.pixels.reserve(std::size_t{kWidth} * kTallest);
        image_.pixels.resize(static_cast<std::size_t>(kWidth) * image_.height);
    }
    for (int y = 0; y < height; ++y) {
        const Colour* from = source.pixels.data() + static_cast<std::ptrdiff_t>(y % source.height) * source.width;
        Colour* row = &image_.at(shelf->used, shelf->top + y);
        std::transform(from, from + source.width, row,
                       [](Colour pixel) { return alphaOf(pixel) > 127 ? pixel | rgb(0, 0, 0) : 0; });
        for (int x = source.width; x < width; ++x) row[x] = row[x - source.width];
    }
    const Place place{shelf->used, shelf->top, source.width, source.height, texture.wrap()};
    shelf->used += width;
    ++revision_;
    return places_[&texture] = place;
}

void Atlas::clear(int largest) {
    image_ = Image(kWidth, 16);
    shelves_.clear();
    places_.clear();
    largest_ = std::max(1, largest);
    ++revision_;
}

}  // namespace merlon
