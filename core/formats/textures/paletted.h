#pragma once

#include <unordered_map>

#include "core/assets/texture_library.h"
#include "core/formats/textures/doom_picture.h"
#include "core/formats/textures/own_lumps.h"

// Textures to and from what a Doom engine can draw.
namespace merlon {

/// Doom repeats a wall's texture after this many rows, whatever its height.
constexpr int kDoomRepeatRows = 128;

/// The size, in map units, at which an engine can show the texture. It is the texture's own, unless a wall's width is
/// no power of two or a flat does not fit a whole number of times into 64.
[[nodiscard]] std::pair<int, int> sizeInDoom(const Texture& texture, EmbeddedPicture::Use use);

/// Whether it would look different in an opening if it were made as a solid wall's texture is.
[[nodiscard]] bool needsMaskedCopy(const Texture& texture);

class PictureEncoder {
public:
    explicit PictureEncoder(const Palette& palette) : palette_(palette) {}

    /// The picture's patch or flat, made from the texture.
    [[nodiscard]] std::string encoded(const Texture& texture, const EmbeddedPicture& picture);

private:
    char nearest(Colour colour);
    std::string patchOf(const Image& image);

    Palette palette_;
    std::unordered_map<Colour, char> known_;
};

/// One repeat of it again.
[[nodiscard]] Result<Image> decodedPicture(const EmbeddedPicture& picture, const Palette& palette);

}  // namespace merlon
