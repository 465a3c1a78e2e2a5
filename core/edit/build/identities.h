#pragma once

#include "core/game/game_facts.h"

namespace merlon {

/// Readies a fragment to stand beside what it was copied from. Whatever it is known by in the host already gets a new
/// number or name, and its own actions, teleporters and scripts follow, so that it is wired to itself.
///
/// That goes for the ids of things and walls, and the names of objects. A sector keeps a tag that nothing in the
/// fragment aims at, since it is then meant to move with the original. A player's start that the host has is left out.
///
/// What `kept` lists becomes what it says. Returns what each tag and name has become, changed or not.
Identities giveOwnIdentities(Level& fragment, const Level& host, const GameFacts& facts, const Identities& kept = {});

}  // namespace merlon
