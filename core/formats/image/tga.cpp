#include "core/formats/image/tga.h"

// Only its TGA decoder, as a part of this file.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

#include <algorithm>
#include <memory>

#include "core/formats/bytes.h"

namespace merlon {
namespace {

/// Feeds stb_image, which would take the missing end of a file for black.
struct TgaSource {
    std::string_view left;
    /// Whether more was asked for once all had been given.
    bool ranOut = false;

    static int read(void* self, char* into, int wanted) {
        auto& source = *static_cast<TgaSource*>(self);
        const std::size_t count = source.left.copy(into, wanted);
        source.ranOut |= wanted > 0 && count == 0;
        source.left.remove_prefix(count);
        return static_cast<int>(count);
    }

    static void skip(void* self, int count) {
        std::string_view& left = static_cast<TgaSource*>(self)->left;
        left.remove_prefix(std::min<std::size_t>(std::max(count, 0), left.size()));
    }

    static int isAtEnd(void* self) { return static_cast<TgaSource*>(self)->left.empty(); }
};

}  // namespace

Image readTga(std::string_view bytes, int largestSide) {
    // Qt's own reader lacks run-length packing, which most TGAs have.
    constexpr std::size_t kHeaderSize = 18;
    constexpr int kAlphaBits = 15;
    constexpr int kRightToLeft = 16;
    constexpr int kChannels = 4;
    const stbi_io_callbacks callbacks{TgaSource::read, TgaSource::skip, TgaSource::isAtEnd};
    int width = 0;
    int height = 0;
    TgaSource source{bytes};
    if (bytes.size() < kHeaderSize || stbi_info_from_callbacks(&callbacks, &source, &width, &height, nullptr) == 0)
        throw Refusal("not a TGA picture");
    if (std::max(width, height) > largestSide)
        throw Refusal("the picture is " + std::to_string(width) + " by " + std::to_string(height) +
                      " pixels, past the limit of " + std::to_string(largestSide));
    // Unpacked rows are read past its buffer, where a short last one is not told from the file's end.
    constexpr int kRunLength = 8;
    const std::size_t plainSize = kHeaderSize + static_cast<unsigned char>(bytes[0]) +
                                  std::size_t{1} * width * height * ((static_cast<unsigned char>(bytes[16]) + 7) / 8);
    if ((bytes[2] & kRunLength) == 0 && bytes.size() < plainSize) throw Refusal("the picture is truncated");
    source = {bytes};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, nullptr, kChannels), stbi_image_free);
    if (!pixels) throw Refusal("not a TGA picture");
    if (source.ranOut) throw Refusal("the picture is truncated");
    // stb_image minds neither of these two.
    const int descriptor = static_cast<unsigned char>(bytes[kHeaderSize - 1]);
    Image image(width, height);
    const stbi_uc* next = pixels.get();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, next += kChannels)
            image.at(descriptor & kRightToLeft ? width - 1 - x : x, y) =
                rgb(next[0], next[1], next[2], descriptor & kAlphaBits ? next[3] : 255);
    }
    return image;
}

}  // namespace merlon
