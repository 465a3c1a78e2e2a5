#include "core/formats/image/tga.h"

#include "core/formats/bytes.h"

namespace merlon {
namespace {

Colour readColour(ByteReader& in, int bits, bool hasAlpha) {
    if (bits == 15 || bits == 16) {
        const int word = in.u16();
        return rgb((word >> 10 & 31) * 255 / 31, (word >> 5 & 31) * 255 / 31, (word & 31) * 255 / 31);
    }
    if (bits != 24 && bits != 32)
        throw Refusal("a TGA's colours have 15, 16, 24 or 32 bits, not " + std::to_string(bits));
    const int blue = in.u8();
    const int green = in.u8();
    const int red = in.u8();
    const int alpha = bits == 32 ? in.u8() : 255;
    return rgb(red, green, blue, hasAlpha ? alpha : 255);
}

}  // namespace

Image readTga(std::string_view bytes, int largestSide) {
    enum Kind { kMapped = 1, kTrueColour = 2, kGrey = 3, kRunLength = 8 };
    ByteReader in(bytes);
    const int idLength = in.u8();
    const bool hasMap = in.u8() != 0;
    const int type = in.u8();
    const int firstEntry = in.u16();
    const int entries = in.u16();
    const int entryBits = in.u8();
    in.take(4);
    const int width = in.u16();
    const int height = in.u16();
    const int bits = in.u8();
    const int descriptor = in.u8();
    const int kind = type & ~kRunLength;
    if (kind < kMapped || kind > kGrey || width == 0 || height == 0 || (kind != kTrueColour && bits != 8 && bits != 16))
        throw Refusal("not a TGA picture");
    if (std::max(width, height) > largestSide)
        throw Refusal("the picture is " + std::to_string(width) + " by " + std::to_string(height) +
                      " pixels, past the limit of " + std::to_string(largestSide));
    in.take(idLength);
    const bool hasAlpha = (descriptor & 15) != 0;
    std::vector<Colour> palette;
    for (int i = 0; hasMap && i < entries; ++i) palette.push_back(readColour(in, entryBits, hasAlpha));

    const auto next = [&] {
        if (kind == kTrueColour) return readColour(in, bits, hasAlpha);
        const int value = bits == 8 ? in.u8() : in.u16();
        if (kind == kGrey) return rgb(value & 255, value & 255, value & 255, bits == 16 && hasAlpha ? value >> 8 : 255);
        if (value < firstEntry || value - firstEntry >= std::ssize(palette))
            throw Refusal("a pixel is not in the TGA's colour map");
        return palette[value - firstEntry];
    };
    Image image(width, height);
    int left = 0;
    bool repeats = false;
    Colour pixel = 0;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column, --left) {
            const bool starts = (type & kRunLength) != 0 && left == 0;
            if (starts) {
                const int packet = in.u8();
                left = (packet & 127) + 1;
                repeats = packet > 127;
            }
            if (starts || !repeats) pixel = next();
            image.at(descriptor & 16 ? width - 1 - column : column, descriptor & 32 ? row : height - 1 - row) = pixel;
        }
    }
    return image;
}

}  // namespace merlon
