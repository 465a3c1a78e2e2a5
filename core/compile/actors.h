#pragma once

#include "core/compile/world_draft.h"

namespace merlon {

/// Gives the world the game's cast, sized as the game's things are, and the finales of this map.
void addCast(WorldDraft& draft);

/// The type of actor that the object is in play; `kNone` for one that only stands there.
[[nodiscard]] std::int32_t actorTypeOf(const WorldDraft& draft, const Object& object);

/// What of the cast can come to be seen and heard in a world, by number.
struct CastInPlay {
    std::vector<std::int32_t> sprites;
    std::vector<std::int32_t> sounds;
};
[[nodiscard]] CastInPlay castInPlay(const sim::World& world);

}  // namespace merlon
