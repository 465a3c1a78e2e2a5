#pragma once

#include <memory>

#include "core/assets/definitions.h"
#include "core/assets/texture_library.h"

namespace merlon {

/// Everything that a level names but does not hold. Shared between threads, and never changed once made.
struct Assets {
    TextureLibrary textures;
    Definitions definitions;
};

using AssetsPtr = std::shared_ptr<const Assets>;

}  // namespace merlon
