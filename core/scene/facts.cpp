#include "core/scene/facts.h"

#include "core/game/links.h"

namespace merlon {

GameFacts factsOf(const Assets& assets) {
    return {[&assets](Name name, bool onFlat) -> std::optional<TextureSize> {
                if (!assets.textures.contains(name)) return std::nullopt;
                const Texture& texture = assets.textures.get(name, onFlat ? TextureUse::Flat : TextureUse::Wall);
                return TextureSize{texture.width(), texture.height()};
            },
            [&assets](int special, const Origin& origin) {
                const bool isHexen = origin.hasHexenActions();
                const ActionType type = assets.definitions.action(special, isHexen).value_or(ActionType());
                Referents referents = type.referents;
                // Any other action of Doom's that has a tag aims it at sectors, even one that the definitions lack.
                if (type.aimsAtSectors() || !isHexen) referents[0] = Referent::Sectors;
                if (type.target == ActionType::Target::Walls) referents[0] = Referent::Walls;
                return special == 0 ? Referents() : referents;
            },
            [&assets](const Level& level, const Wall& wall) { return actsBehind(level, assets.definitions, wall); }};
}

}  // namespace merlon
