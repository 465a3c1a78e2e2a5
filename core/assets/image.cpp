#include "core/assets/image.h"

#include <algorithm>
#include <cmath>

namespace merlon {

Colour Image::sample(double u, double v) const {
    const auto index = [](double share, int size) {
        const double inside = share - std::floor(share);
        return inside > 0 ? std::min(size - 1, static_cast<int>(inside * size)) : 0;
    };
    return at(index(u, width), index(v, height));
}

Image Image::halved() const {
    Image half((width + 1) / 2, (height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            unsigned red = 0;
            unsigned green = 0;
            unsigned blue = 0;
            unsigned alpha = 0;
            for (int i = 0; i < 4; ++i) {
                const Colour pixel = at(std::min(2 * x + i % 2, width - 1), std::min(2 * y + i / 2, height - 1));
                red += redOf(pixel) * alphaOf(pixel);
                green += greenOf(pixel) * alphaOf(pixel);
                blue += blueOf(pixel) * alphaOf(pixel);
                alpha += alphaOf(pixel);
            }
            if (alpha > 0) half.at(x, y) = rgb(red / alpha, green / alpha, blue / alpha, alpha / 4);
        }
    }
    return half;
}

void Image::stamp(const Image& other, int x, int y) {
    for (int row = std::max(0, -y); row < std::min(other.height, height - y); ++row) {
        for (int column = std::max(0, -x); column < std::min(other.width, width - x); ++column) {
            if (alphaOf(other.at(column, row)) > 127) at(x + column, y + row) = other.at(column, row);
        }
    }
}

}  // namespace merlon
