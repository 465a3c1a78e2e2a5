#include "core/game/game_facts.h"

namespace merlon {

Referents GameFacts::referents(int special, const Origin& origin) const {
    if (special == 0) return {};
    const ActionTypePtr type = definitions.numbering(origin).action(special);
    Referents named = type ? type->referents() : Referents();
    // Any other action of Doom's that has a tag aims it at sectors, even one that the definitions lack.
    if (!origin.hasHexenActions() && named[0] != Referent::Walls) named[0] = Referent::Sectors;
    return named;
}

Name GameFacts::textureFor(std::string_view purpose, Name fallback) const {
    const Name own = definitions.game.texture(purpose);
    return !own.empty() && textureSize(own, /*onFlat=*/false) ? own : fallback;
}

}  // namespace merlon
