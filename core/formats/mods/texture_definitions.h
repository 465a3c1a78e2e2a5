#pragma once

#include "core/assets/image.h"
#include "core/formats/mods/mod_reader.h"

namespace merlon {

/// A picture that a TEXTURES lump puts together.
struct TextureDefinition {
    enum class Use : std::uint8_t { Any, Wall, Flat, Sprite, Graphic };
    struct Part {
        /// A short name or a path.
        std::string patch;
        int x = 0;
        int y = 0;
        bool flipsX = false;
        bool flipsY = false;
        /// Clockwise.
        int quarterTurns = 0;
        double opacity = 1;

        /// Draws the patch's picture, turned and flipped, onto the texture.
        void drawOn(Image& texture, const Image& picture) const;
    };

    Use use = Use::Any;
    std::string name;
    int width = 0;
    int height = 0;
    /// Pixels to a map unit.
    double scaleX = 1;
    double scaleY = 1;
    /// For a sprite, from its top left corner to the thing's origin.
    int left = 0;
    int top = 0;
    std::vector<Part> parts;
};

[[nodiscard]] std::vector<TextureDefinition> readTextureDefinitions(ModReader& reader);

/// The text of a TEXTURES lump that shows one picture at that many pixels to a map unit.
[[nodiscard]] std::string scaledTextureText(const std::string& name, const std::string& path, int width, int height,
                                            double scale);

}  // namespace merlon
