#include "core/formats/textures/doom_picture.h"

#include <cmath>

#include "core/base/text.h"
#include "core/formats/bytes.h"

namespace merlon {
namespace {

void checkSize(int width, int height) {
    if (std::min(width, height) > 0 && std::max(width, height) <= Image::kLargestSide) return;
    throw Refusal("a size of " + std::to_string(width) + " by " + std::to_string(height) + " is not from 1 to " +
                  std::to_string(Image::kLargestSide));
}

}  // namespace

Result<Palette> readPalette(std::string_view bytes) {
    return refusalsAsErrors([&] {
        Palette palette{};
        ByteReader in(bytes);
        for (Colour& colour : palette) {
            const int red = in.u8();
            const int green = in.u8();
            colour = rgb(red, green, in.u8());
        }
        return palette;
    });
}

Result<Image> readPatch(std::string_view bytes, const Palette& palette) {
    return refusalsAsErrors([&] {
        ByteReader header(bytes);
        const int width = header.i16();
        const int height = header.i16();
        checkSize(width, height);
        header.take(4);
        ByteReader columns(header.take(std::size_t{4} * width));
        Image image(width, height);
        for (int x = 0; x < width; ++x) {
            ByteReader in(bytes, columns.u32());
            int top = -1;
            for (int delta = in.u8(), posts = 0; delta != 255 && top < height && posts <= height;
                 delta = in.u8(), ++posts) {
                // To reach past row 254, a post that would start above the last one starts that far below it.
                top = delta <= top ? top + delta : delta;
                const int length = in.u8();
                const std::string_view post = in.take(length + 2).substr(1, length);
                for (int i = 0; i < length && top + i < height; ++i)
                    image.at(x, top + i) = palette.at(static_cast<std::uint8_t>(post[i]));
            }
        }
        return image;
    });
}

Result<Image> readFlat(std::string_view bytes, const Palette& palette) {
    return refusalsAsErrors([&] {
        const auto root = static_cast<std::size_t>(std::lround(std::sqrt(bytes.size())));
        const auto width = static_cast<int>(root * root == bytes.size() ? root : 64);
        // Heretic and Hexen pad their scrolling flats with more rows.
        const int height =
            root * root == bytes.size() ? width : static_cast<int>(std::min<std::size_t>(bytes.size() / 64, 64));
        checkSize(width, height);
        Image image(width, height);
        for (std::size_t i = 0; i < image.pixels.size(); ++i)
            image.pixels[i] = palette.at(static_cast<std::uint8_t>(bytes[i]));
        return image;
    });
}

Result<std::vector<Composition>> readCompositions(std::string_view textures, std::string_view patchNames) {
    return refusalsAsErrors([&] {
        std::vector<std::string> patches;
        ByteReader names(patchNames);
        for (std::size_t left = names.u32(); left > 0 && !names.atEnd(); --left)
            patches.push_back(upperCase(names.name()));

        std::vector<Composition> all;
        std::size_t partsLeft = textures.size();
        ByteReader directory(textures);
        for (std::size_t left = directory.u32(); left > 0; --left) {
            ByteReader in(textures, directory.u32());
            Composition texture{upperCase(in.name())};
            in.take(2);
            // ZDoom keeps a scale, in eighths, in two bytes that Doom leaves unused.
            for (double* scale : {&texture.scaleX, &texture.scaleY}) {
                if (const int eighths = in.u8()) *scale = eighths / 8.0;
            }
            texture.width = in.i16();
            texture.height = in.i16();
            in.take(4);
            for (int parts = in.u16(); parts > 0; --parts) {
                if (partsLeft-- == 0) throw Refusal("its textures overlap one another");
                const int x = in.i16();
                const int y = in.i16();
                const std::size_t patch = in.u16();
                in.take(4);
                texture.parts.push_back(
                    {patch < patches.size() ? patches[patch] : "number " + std::to_string(patch), x, y});
            }
            const bool sane = std::min(texture.width, texture.height) > 0 &&
                              std::max(texture.width, texture.height) <= Image::kLargestSide;
            if (sane) all.push_back(std::move(texture));
        }
        return all;
    });
}

}  // namespace merlon
