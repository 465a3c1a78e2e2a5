#pragma once

#include "core/base/result.h"
#include "core/game/game_facts.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

/// What find and replace look at.
enum class Sought : std::uint8_t { Texture, ThingType, Action, Effect, Tag };
/// As the command line spells them.
inline constexpr std::array<std::string_view, 5> kSoughtNames{"texture", "thing", "action", "effect", "tag"};

/// The items with that value, hidden and locked ones aside. It is a whole number, the name that the game has for one or
/// the beginnings of some of its words, or a texture's name in any letter case in which * stands for any letters and ?
/// for one. A wall has the tag that it bears and the one that it is aimed at.
[[nodiscard]] Result<std::vector<Item>> findItems(const Topology& topology, Sought sought, std::string_view value,
                                                  const GameFacts& facts);

/// Gives those of the items that have the value another.
[[nodiscard]] Result<Topology> replaceIn(const Topology& before, const std::vector<Item>& items, Sought sought,
                                         std::string_view value, std::string_view replacement, const GameFacts& facts);

enum class Likeness : std::uint8_t { Connected, Texture, Height, Tag };

/// The selection and all that is like it: what hangs together with it, what shows one of its textures, the floors or
/// ceilings at one of its heights, or what has one of its tags.
[[nodiscard]] Selection selectLike(const Topology& topology, const Selection& selection, Likeness likeness,
                                   const GameFacts& facts);

}  // namespace merlon
