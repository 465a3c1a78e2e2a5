#pragma once

#include "core/sim/play.h"

// The ways of dealing wounds.
namespace merlon::sim {

/// Where a blow or a shot is meant to go.
struct Aim {
    /// Of length 1 in the plan; its z is the rise in 1.
    Vec way;
    /// Its bullets do not stray.
    bool isTrue = false;
};
/// From where the attacker's shots come.
[[nodiscard]] Vec muzzleOf(const Play& play, const Entity& attacker);
/// At the nearest living thing in line and in sight; else it keeps the rise that it has.
[[nodiscard]] Aim aimAlong(Play& play, const Entity& attacker, const Vec& way, double range);

/// Lands the attack.
void strike(Play& play, Entity& attacker, const Attack& attack, const Aim& aim);

/// One tic of a missile's flight.
void fly(Play& play, Entity& missile);

/// Alerts the sectors that a noise of the player's spreads to.
void makeNoise(Play& play);

/// Whether one can see any part of the other.
[[nodiscard]] bool canSee(Play& play, const Entity& one, const Entity& other);
[[nodiscard]] std::int32_t damageOf(Play& play, const Attack& attack);

}  // namespace merlon::sim
