#pragma once

#include <unordered_map>

#include "core/assets/texture_library.h"

namespace merlon {

/// Many textures in one picture, so that a chunk with dozens of them draws in one call.
/// It grows downwards, and a texture keeps its place until the atlas is cleared.
class Atlas {
public:
    static constexpr int kWidth = 2048;
    static constexpr int kTallest = 8192;
    /// Places are aligned so that this many halvings of the picture do not mix two textures.
    static constexpr int kMipLevels = 4;

    /// In pixels.
    struct Place {
        int x, y, width, height;
        std::array<Wrap, 2> wrap{};

        /// As the shaders take it: the wrapping rides in the fractions of x and y, in quarters.
        [[nodiscard]] std::array<float, 4> packed() const {
            const auto with = [](int start, Wrap way) {
                return static_cast<float>(start + static_cast<int>(way) / 4.0);
            };
            return {with(x, wrap[0]), with(y, wrap[1]), static_cast<float>(width), static_cast<float>(height)};
        }
    };

    /// Where the texture is, adding it if need be; nothing when the atlas is full.
    std::optional<Place> placeOf(const Texture& texture);
    /// Likewise, but the image is left as it is. This is for a caller that sends each `cellOf` apart.
    std::optional<Place> reserve(const Texture& texture);
    /// The pixels that belong at the texture's place.
    [[nodiscard]] Image cellOf(const Texture& texture) const;
    /// Of all that has a place.
    [[nodiscard]] int height() const;
    /// Forgets every texture. From now on each is halved until it is at most `largest` pixels wide and tall.
    void clear(int largest = kWidth / 2);

    [[nodiscard]] int largest() const { return largest_; }
    /// Its colours are premultiplied, so that averaging them for mipmaps gives masked textures no dark fringe.
    [[nodiscard]] const Image& image() const { return image_; }
    /// Different after each change to the image.
    [[nodiscard]] int revision() const { return revision_; }

private:
    struct Shelf {
        int top;
        int height;
        int used;
    };

    [[nodiscard]] const Image& mipFor(const Texture& texture) const;

    Image image_{kWidth, 1 << kMipLevels};
    std::vector<Shelf> shelves_;
    std::unordered_map<const Texture*, Place> places_;
    int largest_ = kWidth / 2;
    int revision_ = 1;
};

}  // namespace merlon
