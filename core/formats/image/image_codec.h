#pragma once

#include <string>
#include <string_view>

#include "core/assets/image.h"
#include "core/base/result.h"

namespace merlon {

/// Whether the bytes start as a PNG or a JPEG does. These are the pictures that WADs hold besides Doom's own.
[[nodiscard]] bool isPngOrJpeg(std::string_view bytes);

/// The extension is a hint for formats that cannot be told from their content.
[[nodiscard]] Result<Image> decodeImage(std::string_view bytes, std::string_view extension = {});
[[nodiscard]] Result<Image> decodeImage(std::string_view bytes, std::string_view extension, int largestSide);

[[nodiscard]] std::string encodePng(const Image& image);

}  // namespace merlon
