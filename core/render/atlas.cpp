#include "core/render/atlas.h"

#include <algorithm>

namespace merlon {
namespace {

int aligned(int size) { return (size + (1 << Atlas::kMipLevels) - 1) >> Atlas::kMipLevels << Atlas::kMipLevels; }

}  // namespace

const Image& Atlas::mipFor(const Texture& texture) const {
    int level = 0;
    while (std::max(texture.mip(level).width, texture.mip(level).height) > largest_) ++level;
    return texture.mip(level);
}

int Atlas::height() const { return shelves_.empty() ? aligned(1) : shelves_.back().top + shelves_.back().height; }

Image Atlas::cellOf(const Texture& texture) const {
    Image cell = mipFor(texture);
    for (Colour& pixel : cell.pixels) pixel = alphaOf(pixel) > 127 ? pixel | rgb(0, 0, 0) : 0;
    return cell;
}

std::optional<Atlas::Place> Atlas::reserve(const Texture& texture) {
    if (const auto known = places_.find(&texture); known != places_.end()) return known->second;
    const Image& source = mipFor(texture);
    const int width = aligned(source.width);
    const int rows = aligned(source.height);
    auto shelf = std::find_if(shelves_.begin(), shelves_.end(), [&](const Shelf& s) {
        return s.height >= rows && s.height < 2 * rows && s.used + width <= kWidth;
    });
    if (shelf == shelves_.end()) {
        const int top = shelves_.empty() ? 0 : height();
        if (top + rows > kTallest) return std::nullopt;
        shelf = shelves_.insert(shelves_.end(), {top, rows, 0});
    }
    const Place place{shelf->used, shelf->top, source.width, source.height, texture.wrap()};
    shelf->used += width;
    return places_[&texture] = place;
}

std::optional<Atlas::Place> Atlas::placeOf(const Texture& texture) {
    if (const auto known = places_.find(&texture); known != places_.end()) return known->second;
    const std::optional<Place> place = reserve(texture);
    if (!place) return std::nullopt;
    image_.height = height();
    // Memory that is only reserved costs nothing, and saves copying a picture that grows shelf by shelf.
    image_.pixels.reserve(std::size_t{kWidth} * kTallest);
    image_.pixels.resize(static_cast<std::size_t>(kWidth) * image_.height);
    const Image cell = cellOf(texture);
    for (int y = 0; y < aligned(cell.height); ++y) {
        Colour* row = &image_.at(place->x, place->y + y);
        std::copy_n(cell.pixels.begin() + static_cast<std::ptrdiff_t>(y % cell.height) * cell.width, cell.width, row);
        for (int x = cell.width; x < aligned(cell.width); ++x) row[x] = row[x - cell.width];
    }
    ++revision_;
    return place;
}

void Atlas::clear(int largest) {
    image_ = Image(kWidth, aligned(1));
    shelves_.clear();
    places_.clear();
    largest_ = std::max(1, largest);
    ++revision_;
}

}  // namespace merlon
