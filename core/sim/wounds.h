#pragma once

#include "core/sim/play.h"

namespace merlon::sim {

/// Damage that nothing survives, invulnerable or not.
constexpr std::int32_t kFatal = 10000;

/// Wounds or kills it; negative damage heals. It turns on the entity that is to `blame`, and is thrown back from the
/// point that the damage comes `from`. Nothing happens to what is not alive.
void hurt(Play& play, Entity& victim, std::int32_t damage, std::int32_t blame = kNone, const Vec* from = nullptr);

/// Has it die, or a missile explode.
void kill(Play& play, Entity& victim, std::int32_t blame);

}  // namespace merlon::sim
