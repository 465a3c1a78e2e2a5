#pragma once

#include <functional>
#include <optional>

#include "core/base/name.h"

namespace merlon {

/// In map units.
struct TextureSize {
    double width = 64;
    double height = 64;
};

/// What some edits need to know of a level's textures and definitions.
struct GameFacts {
    /// Nothing for a texture that no resource has.
    std::function<std::optional<TextureSize>(Name name, bool onFlat)> textureSize;
    /// Whether the first argument of one of Hexen's actions is a sector's tag.
    std::function<bool(int special)> aimsAtSectors;

    /// A missing texture is as large as its placeholder.
    [[nodiscard]] TextureSize sizeOf(Name name, bool onFlat) const {
        return textureSize(name, onFlat).value_or(TextureSize());
    }
};

}  // namespace merlon
