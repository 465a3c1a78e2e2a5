#pragma once

#include "core/sim/play.h"

// How actors get where they want to be.
namespace merlon::sim {

/// One step that way. Returns whether it has moved, or set off what is in its way.
bool takeStep(Play& play, Entity& monster, const Vec& way);
/// Takes a step as near to that way as it can, and keeps to it for some more.
void chooseWay(Play& play, Entity& monster, const Vec& wanted);
/// Straight that way, unless it is still going round something.
void walkTowards(Play& play, Entity& monster, const Vec& way);
/// A flier makes for that height, or for that of the gap which it is at.
void hover(Play& play, Entity& monster, double wish);

/// Along the trail where there is one, and else straight at the target. It may set out to take a lift.
[[nodiscard]] Vec wayTo(Play& play, Entity& monster, const Entity& target);
/// A step of calling, boarding or leaving the lift that it is taking. Returns whether it is taking one.
bool rideLift(Play& play, Entity& monster);

/// Whether it has a path, or a script has sent it somewhere.
[[nodiscard]] bool hasErrand(const Play& play, const Entity& monster);
/// A step towards there.
void patrol(Play& play, Entity& monster);

}  // namespace merlon::sim
