#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/colour.h"

namespace merlon {

/// Pixels in rows, top row first.
struct Image {
    /// No texture is wider or taller than this.
    static constexpr int kLargestSide = 8192;

    int width = 0;
    int height = 0;
    std::vector<Colour> pixels;

    Image() = default;
    Image(int columns, int rows, Colour colour = 0)
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, colour) {}

    [[nodiscard]] Colour at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    /// The pixel at texture coordinates that repeat every 1.
    [[nodiscard]] Colour sample(double u, double v) const;

    /// Half the size, rounded up; each pixel is the mean of those that it replaces, weighted by their opacity.
    [[nodiscard]] Image halved() const;
    /// Draws the other's pixels that are more than half opaque, with its top left corner at x, y.
    void stamp(const Image& other, int x, int y);
    bool operator==(const Image&) const = default;
};

}  // namespace merlon
