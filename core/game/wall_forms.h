#pragma once

#include <optional>

#include "core/game/definitions.h"

namespace merlon {

/// The wall as a map in ZDoom's UDMF has it, which is the one form that can say all that the others can: its tag names
/// the wall alone, its action has arguments, and flags among its extras say how that is set off. An action of Doom's
/// that has no counterpart is left out.
[[nodiscard]] Wall inUdmfForm(Wall wall, const Origin& origin, const Definitions& definitions);

/// The reverse, for Hexen's format: its tag and some of its flags go into the arguments that are there for them. A tag
/// for which there is no room stays the wall's.
[[nodiscard]] Wall inHexenForm(Wall wall, const Numbering& hexen);

/// How the flags of a wall in either of those forms set it off. Of several causes it gives the player's likeliest.
[[nodiscard]] Trigger triggerOf(const Wall& wall);
/// Replaces those flags. With `hasOneCause`, monsters are let in as Hexen's format does it.
void setTrigger(Wall& wall, const Trigger& trigger, bool hasOneCause);
/// Whether the flags say no more than their `triggerOf` does.
[[nodiscard]] bool hasPlainTrigger(const Wall& wall);

/// The first of its arguments that names things, sectors or walls; 0 when it has none.
[[nodiscard]] int argumentNaming(Referent referent, const Action& action, const Numbering& hexen);

}  // namespace merlon
