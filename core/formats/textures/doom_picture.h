#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/assets/image.h"
#include "core/base/result.h"

// Doom's own picture formats, and the lumps that compose wall textures from them.
namespace merlon {

using Palette = std::array<Colour, 256>;

/// The first palette of a PLAYPAL lump.
[[nodiscard]] Result<Palette> readPalette(std::string_view bytes);

/// A picture in columns of posts, tall ones included.
[[nodiscard]] Result<Image> readPatch(std::string_view bytes, const Palette& palette);

/// Bare pixels: square, or else 64 wide.
[[nodiscard]] Result<Image> readFlat(std::string_view bytes, const Palette& palette);

struct Composition {
    struct Part {
        /// In upper case.
        std::string patch;
        int x;
        int y;
    };
    std::string name;
    int width = 0;
    int height = 0;
    /// Pixels per map unit.
    double scaleX = 1;
    double scaleY = 1;
    std::vector<Part> parts;
};

/// The textures of a TEXTURE1 or TEXTURE2 lump, whose patches are numbered by a PNAMES lump.
[[nodiscard]] Result<std::vector<Composition>> readCompositions(std::string_view textures, std::string_view patchNames);

}  // namespace merlon
