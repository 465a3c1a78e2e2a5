#pragma once

#include <memory>

#include "core/assets/definitions.h"
#include "core/assets/texture_library.h"

namespace merlon {

/// Everything that a level names but does not hold. Shared between threads, and never changed once made.
struct Assets {
    TextureLibrary textures;
    Definitions definitions;
    /// Whether a whole Doom game is among the sources.
    bool hasGame = false;
};

using AssetsPtr = std::shared_ptr<const Assets>;

}  // namespace merlon
