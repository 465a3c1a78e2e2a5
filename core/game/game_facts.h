#pragma once

#include <functional>
#include <optional>

#include "core/game/referent.h"
#include "core/level/level.h"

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
    /// What the arguments of an action name, in a level from that origin.
    std::function<Referents(int special, const Origin& origin)> referents;
    /// Whether the wall's action works on the sector at its back, as a door's does, rather than on a tag.
    std::function<bool(const Level& level, const Wall& wall)> actsBehind;

    /// A missing texture is as large as its placeholder.
    [[nodiscard]] TextureSize sizeOf(Name name, bool onFlat) const {
        return textureSize(name, onFlat).value_or(TextureSize());
    }
};

}  // namespace merlon
