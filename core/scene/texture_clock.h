#pragma once

#include <cstdint>
#include <vector>

#include "core/assets/texture_library.h"
#include "core/scene/mesh.h"

namespace merlon {

/// A moment in the turns that animated textures take.
struct TextureClock {
    using Frames = std::vector<TextureLibrary::Frame>;

    const TextureLibrary& textures;
    /// In 35ths of a second.
    std::int64_t tic = 0;

    /// Null for a patch whose texture stands still.
    [[nodiscard]] const Frames* framesOn(const Patch& patch) const {
        return patch.texture && patch.isReal() ? textures.framesOf(patch.textureName, useOn(patch)) : nullptr;
    }
    [[nodiscard]] const Texture* textureOn(const Patch& patch) const {
        const Frames* frames = framesOn(patch);
        return frames ? &textures.get(frameAt(*frames, tic).texture, useOn(patch)) : patch.texture;
    }
    [[nodiscard]] static TextureUse useOn(const Patch& patch) {
        return patch.item.isUpright() ? TextureUse::Wall : TextureUse::Flat;
    }
};

}  // namespace merlon
