#pragma once

#include <functional>
#include <optional>

#include "core/game/definitions.h"
#include "core/level/level.h"

namespace merlon {

/// In map units.
struct TextureSize {
    double width = 64;
    double height = 64;
};

/// A part of a texture, in map units from its top left corner.
struct TextureArea {
    double left = 0;
    double top = 0;
    TextureSize size;
};

/// What some edits need to know of a level's textures and definitions.
struct GameFacts {
    /// Nothing for a texture that no resource has.
    std::function<std::optional<TextureSize>(Name name, bool onFlat)> textureSize;
    /// They must outlive this.
    const Definitions& definitions;
    /// The game that another level is for, such as one that is to be pasted.
    std::function<DefinitionsPtr(const Level& other)> gameOf;
    /// The part of a switch's texture that changes when it is thrown; nothing for any other texture.
    std::function<std::optional<TextureArea>(Name name)> switchButton;

    /// What the arguments of an action name, in a level from that origin.
    [[nodiscard]] Referents referents(int special, const Origin& origin) const;
    /// The game's texture for a purpose such as "door", or else the fallback when no resource has that.
    [[nodiscard]] Name textureFor(std::string_view purpose, Name fallback) const;

    /// A missing texture is as large as its placeholder.
    [[nodiscard]] TextureSize sizeOf(Name name, bool onFlat) const {
        return textureSize(name, onFlat).value_or(TextureSize());
    }
};

}  // namespace merlon
