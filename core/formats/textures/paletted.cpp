#include "core/formats/textures/paletted.h"

#include <bit>

#include "core/assets/colours.h"
#include "core/formats/bytes.h"

namespace merlon {
namespace {

constexpr int kFlatSide = 64;

bool isHole(Colour pixel) { return alphaOf(pixel) <= 127; }

/// The texture at the size of one repeat, laid as often as it takes to fill the whole.
Image tiled(const Texture& texture, const EmbeddedPicture& repeat, int width, int height) {
    int level = 0;
    while (texture.mip(level).width >= 2 * repeat.width && texture.mip(level).height >= 2 * repeat.height) ++level;
    Image image(width, height);
    Window{0, 0, width - 1, height - 1}.each([&](int x, int y) {
        const Colour pixel = texture.mip(level).sample((x + 0.5) / repeat.width, (y + 0.5) / repeat.height);
        // The editor draws the holes of a solid surface black. Doom would read past the end of a column with one.
        image.at(x, y) = isHole(pixel) && repeat.use != EmbeddedPicture::Use::Masked ? rgb(0, 0, 0) : pixel;
    });
    return image;
}

/// A post says where it starts in one byte. Further down, engines add that byte to where the post before started.
void appendPost(std::string& column, int& lastTop, int top, const std::string& pixels) {
    constexpr int kLowest = 254;
    const auto append = [&](int byte, const std::string& own) {
        column += {static_cast<char>(byte), static_cast<char>(own.size()), own.empty() ? '\0' : own.front()};
        column += own + (own.empty() ? '\0' : own.back());
    };
    while (top > kLowest && (lastTop < kLowest || top - lastTop > kLowest)) {
        append(kLowest, {});
        lastTop = lastTop < kLowest ? kLowest : lastTop + kLowest;
    }
    append(top > kLowest ? top - lastTop : top, pixels);
    lastTop = top;
}

}  // namespace

std::pair<int, int> sizeInDoom(const Texture& texture, EmbeddedPicture::Use use) {
    constexpr double kLargest = 1024;
    const auto width = static_cast<unsigned>(std::clamp(std::round(texture.width()), 1.0, kLargest));
    const auto height = static_cast<int>(std::clamp(std::round(texture.height()), 1.0, kLargest));
    if (use != EmbeddedPicture::Use::Flat) return {static_cast<int>(std::bit_floor(width)), height};
    const auto fitted = [](int side) { return kFlatSide % side == 0 ? side : kFlatSide; };
    return {fitted(static_cast<int>(width)), fitted(height)};
}

bool needsMaskedCopy(const Texture& texture) {
    const std::vector<Colour>& pixels = texture.image().pixels;
    return texture.height() < kDoomRepeatRows || std::any_of(pixels.begin(), pixels.end(), isHole);
}

char PictureEncoder::nearest(Colour colour) {
    const auto [known, isNew] = known_.try_emplace(colour);
    const auto nearer = [&](Colour a, Colour b) { return squaredDifference(a, colour) < squaredDifference(b, colour); };
    if (isNew)
        known->second =
            static_cast<char>(std::min_element(palette_.begin(), palette_.end(), nearer) - palette_.begin());
    return known->second;
}

std::string PictureEncoder::patchOf(const Image& image) {
    std::string header;
    for (const int number : {image.width, image.height, 0, 0}) appendBytes<std::int16_t>(header, number);
    std::string columns;
    for (int x = 0; x < image.width; ++x) {
        appendBytes<std::uint32_t>(header, 8 + 4 * image.width + columns.size());
        for (int top = 0, lastTop = -1; top < image.height;) {
            std::string post;
            for (int y = top; y < std::min(image.height, top + kDoomRepeatRows) && !isHole(image.at(x, y)); ++y)
                post += nearest(image.at(x, y));
            if (!post.empty()) appendPost(columns, lastTop, top, post);
            top += std::max(1, static_cast<int>(post.size()));
        }
        columns += '\xFF';
    }
    return header + columns;
}

std::string PictureEncoder::encoded(const Texture& texture, const EmbeddedPicture& picture) {
    if (picture.use != EmbeddedPicture::Use::Flat) {
        const bool isStacked = picture.use == EmbeddedPicture::Use::Wall && picture.height < kDoomRepeatRows;
        return patchOf(tiled(texture, picture, picture.width, isStacked ? kDoomRepeatRows : picture.height));
    }
    std::string flat;
    for (const Colour pixel : tiled(texture, picture, kFlatSide, kFlatSide).pixels) flat += nearest(pixel);
    return flat;
}

Result<Image> decodedPicture(const EmbeddedPicture& picture, const Palette& palette) {
    const Result<Image> whole =
        (picture.use == EmbeddedPicture::Use::Flat ? readFlat : readPatch)(picture.bytes, palette);
    if (!whole) return whole.error();
    Image repeat(std::clamp(picture.width, 1, whole->width), std::min(picture.height, whole->height));
    repeat.stamp(*whole, 0, 0);
    return repeat;
}

}  // namespace merlon
