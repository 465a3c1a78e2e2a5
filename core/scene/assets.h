#pragma once

#include <memory>

#include "core/assets/model_library.h"
#include "core/assets/sprite_library.h"
#include "core/assets/texture_library.h"
#include "core/game/definitions.h"

namespace merlon {

/// Everything that a level names but does not hold. Shared between threads, and never changed once made,
/// though its parts are decoded only when they are first used.
struct Assets {
    TextureLibrary textures;
    Definitions definitions;
    ModelLibrary models;
    SpriteLibrary sprites;
    /// Whether a whole Doom game is among the sources.
    bool hasGame = false;
    /// For each merlon.json that could not be read, its name and why. Nothing of such a file is used.
    std::vector<std::string> brokenDefinitions;
};

using AssetsPtr = std::shared_ptr<const Assets>;

}  // namespace merlon
