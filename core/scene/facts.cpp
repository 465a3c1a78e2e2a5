#include "core/scene/facts.h"

namespace merlon {

GameFacts factsOf(const Assets& assets) {
    return {[&assets](Name name, bool onFlat) -> std::optional<TextureSize> {
                if (!assets.textures.contains(name)) return std::nullopt;
                const Texture& texture = assets.textures.get(name, onFlat ? TextureUse::Flat : TextureUse::Wall);
                return TextureSize{texture.width(), texture.height()};
            },
            assets.definitions, assets.gameOf};
}

}  // namespace merlon
