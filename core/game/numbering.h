#pragma once

#include <map>

#include "core/game/action_types.h"

namespace merlon {

/// A sector's effect, or some bits that add to one.
struct EffectType {
    std::string name;
    /// The same in ZDoom's numbering; 0 where there is none, and in that numbering itself.
    int counterpart = 0;
    /// For bits that add to an effect: those of which they are one value.
    int mask = 0;
    /// What it does in play. Doom's effects do what their counterparts do.
    sim::Effect does;
    /// What it sets off in its sector as the level starts.
    std::optional<sim::Action> starts;
};

/// What a game's numbers for actions and effects mean: Doom's and Boom's, or Hexen's and ZDoom's.
struct Numbering {
    std::map<int, ActionTypePtr> actions;
    std::vector<GeneralisedKind> generalised;
    std::map<int, EffectType> effects;
    /// By their values.
    std::map<int, EffectType> effectBits;
    /// The effect, and any bit, that makes a sector a secret.
    std::vector<int> secrets;
    /// The actions that Merlon gives what it makes, such as a "door", without their tags.
    std::map<std::string, Action, std::less<>> makes;

    /// Null for a number that means nothing.
    [[nodiscard]] ActionTypePtr action(int special) const;
    /// Null unless the number is a generalised one.
    [[nodiscard]] const GeneralisedKind* generalisedKindOf(int special) const;
    /// No action when the game has none for that.
    [[nodiscard]] Action made(std::string_view what) const;

    /// The effect without the bits that add to it.
    [[nodiscard]] int plainEffect(int special) const;
    /// With those bits named too. Empty for a number that means nothing.
    [[nodiscard]] std::string effect(int special) const;
    /// A sector's effect once another has been picked for it. Bits add to what is there, or go when they were there
    /// already. Any other effect replaces only its like, and 0 removes them all.
    [[nodiscard]] int withEffect(int special, int picked) const;
    [[nodiscard]] int withoutSecret(int special) const;
};

}  // namespace merlon
