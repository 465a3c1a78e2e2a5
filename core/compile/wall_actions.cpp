#include "core/compile/wall_actions.h"

#include <map>

#include "core/base/text.h"
#include "core/game/numbers.h"

namespace merlon {
namespace {

using A = sim::Action;

/// Doom counts speeds and waits in these.
constexpr double kTicsASecond = 35;
constexpr std::array kKeys{"red key", "blue key", "yellow key"};

A moving(sim::Part part, A::Goal goal, double by, double unitsATic, double waitTics = 0) {
    return {.kind = A::kMove,
            .part = part,
            .goal = goal,
            .by = by,
            .speed = std::max(unitsATic, 0.125) * kTicsASecond,
            .wait = waitTics / kTicsASecond};
}
A opening(double speed, double wait = 0) { return moving(sim::kCeiling, A::kLowestCeiling, -4, speed, wait); }
A closing(double speed, double wait = 0) { return moving(sim::kCeiling, A::kOwnFloor, 0, speed, wait); }
A floorTo(A::Goal goal, double by, double speed, double wait = 0) { return moving(sim::kFloor, goal, by, speed, wait); }
A stairs(double rise, double speed) {
    A action = floorTo(A::kHere, rise, speed);
    action.kind = A::kStairs;
    return action;
}

/// What the definitions mean by each of their `motions`.
std::optional<WallAction> doomAction(int special, const Definitions& definitions) {
    static const std::map<std::string, WallAction> all{
        {"door-raise", {opening(2, 150)}},
        {"door-raise-fast", {opening(8, 150)}},
        {"door-open", {opening(2)}},
        {"door-open-fast", {opening(8)}},
        {"door-close", {closing(2)}},
        {"door-close-fast", {closing(8)}},
        {"door-close-wait-open", {closing(2, 1050)}},
        {"red-door-raise", {opening(2, 150), kKeys[0]}},
        {"blue-door-raise", {opening(2, 150), kKeys[1]}},
        {"yellow-door-raise", {opening(2, 150), kKeys[2]}},
        {"red-door-open", {opening(2), kKeys[0]}},
        {"blue-door-open", {opening(2), kKeys[1]}},
        {"yellow-door-open", {opening(2), kKeys[2]}},
        {"red-door-open-fast", {opening(8), kKeys[0]}},
        {"blue-door-open-fast", {opening(8), kKeys[1]}},
        {"yellow-door-open-fast", {opening(8), kKeys[2]}},
        {"lift", {floorTo(A::kLowestFloor, 0, 4, 105)}},
        {"lift-fast", {floorTo(A::kLowestFloor, 0, 8, 105)}},
        {"floor-to-lowest", {floorTo(A::kLowestFloor, 0, 1)}},
        {"floor-to-next-below", {floorTo(A::kFloorBelow, 0, 1)}},
        {"floor-to-highest", {floorTo(A::kHighestFloor, 0, 1)}},
        {"floor-to-above-highest-fast", {floorTo(A::kHighestFloor, 8, 4)}},
        {"floor-to-next-above", {floorTo(A::kFloorAbove, 0, 1)}},
        {"floor-to-next-above-fast", {floorTo(A::kFloorAbove, 0, 4)}},
        {"floor-to-ceiling", {floorTo(A::kLowestCeiling, 0, 1)}},
        {"floor-to-below-ceiling", {floorTo(A::kLowestCeiling, -8, 1)}},
        {"floor-up-24", {floorTo(A::kHere, 24, 1)}},
        {"floor-up-32", {floorTo(A::kHere, 32, 0.5)}},
        {"floor-up-512", {floorTo(A::kHere, 512, 1)}},
        {"ceiling-to-floor", {closing(1)}},
        {"ceiling-to-highest", {moving(sim::kCeiling, A::kHighestCeiling, 0, 1)}},
        {"stairs", {stairs(8, 0.25)}},
        {"stairs-fast", {stairs(16, 4)}},
        {"exit", {{.kind = A::kExit}}},
        {"teleport", {{.kind = A::kTeleport}}},
    };
    const auto motion = definitions.doom.motions.find(special);
    const auto found = motion == definitions.doom.motions.end() ? all.end() : all.find(motion->second);
    return found == all.end() ? std::nullopt : std::optional(found->second);
}

std::optional<WallAction> hexenAction(const Action& own) {
    const double speed = own.args[1] / 8.0;
    const double third = own.args[2];
    // ZDoom numbers its locks as cards from 1, skulls from 4, and either from 129.
    const int lock = own.args[3] % 128;
    const std::map<int, WallAction> all{
        {hexen_action::kDoorClose, {closing(speed)}},
        {hexen_action::kDoorOpen, {opening(speed)}},
        {hexen_action::kDoorRaise, {opening(speed, third)}},
        {hexen_action::kDoorCloseWaitOpen, {closing(speed, third * kTicsASecond / 8)}},
        {hexen_action::kDoorLockedRaise,
         {opening(speed, third), lock >= 1 && lock <= 6 ? kKeys.at((lock - 1) % 3) : ""}},
        {hexen_action::kPlatDownWaitUpStay, {floorTo(A::kLowestFloor, 8, speed, third)}},
        {hexen_action::kPlatDownWaitUpStayLip, {floorTo(A::kLowestFloor, own.args[3], speed, third)}},
        {hexen_action::kPlatUpWaitDownStay, {floorTo(A::kHighestFloor, 0, speed, third)}},
        {hexen_action::kFloorLowerByValue, {floorTo(A::kHere, -third, speed)}},
        {hexen_action::kFloorLowerToLowest, {floorTo(A::kLowestFloor, 0, speed)}},
        {hexen_action::kFloorLowerToNearest, {floorTo(A::kFloorBelow, 0, speed)}},
        {hexen_action::kFloorRaiseByValue, {floorTo(A::kHere, third, speed)}},
        {hexen_action::kFloorRaiseToHighest, {floorTo(A::kHighestFloor, 0, speed)}},
        {hexen_action::kFloorRaiseToNearest, {floorTo(A::kFloorAbove, 0, speed)}},
        {hexen_action::kFloorRaiseByValueTimes8, {floorTo(A::kHere, 8 * third, speed)}},
        {hexen_action::kFloorLowerByValueTimes8, {floorTo(A::kHere, -8 * third, speed)}},
        {hexen_action::kTeleport, {{.kind = A::kTeleport}}},
        {hexen_action::kTeleportNoFog, {{.kind = A::kTeleport}}},
        {hexen_action::kTeleportNewMap, {{.kind = A::kExit}}},
        {hexen_action::kTeleportEndGame, {{.kind = A::kExit}}},
        {hexen_action::kExitNormal, {{.kind = A::kExit}}},
        {hexen_action::kExitSecret, {{.kind = A::kExit}}},
    };
    const auto found = all.find(own.special);
    return found == all.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::optional<WallAction> wallActionOf(const Wall& wall, const Origin& origin, const Definitions& definitions) {
    std::optional<WallAction> found;
    if (wall.action.special == 0) {
        if (!wall.extras.text("message").empty())
            found = {{.cause = wall.isOpening() && !wall.has(kBlocking) ? A::kCrossed : A::kUsed}};
    } else if (origin.hasHexenActions()) {
        const bool used = wall.extras.flag("playeruse") || wall.extras.flag("playerpush");
        if (used || wall.extras.flag("playercross") || wall.extras.flag("impact")) found = hexenAction(wall.action);
        const auto unlessUsed = wall.extras.flag("playercross") ? A::kCrossed : A::kShot;
        if (found) found->action.cause = used ? A::kUsed : unlessUsed;
        if (found) found->action.repeats = wall.extras.flag("repeatspecial");
    } else if ((found = doomAction(wall.action.special, definitions))) {
        // Its name starts with how it is set off, such as WR.
        const std::string name =
            definitions.action(wall.action.special, /*isHexen=*/false).value_or(ActionType()).name + "  ";
        found->action.cause = A::kUsed;
        if (name[0] == 'W') found->action.cause = A::kCrossed;
        if (name[0] == 'G') found->action.cause = A::kShot;
        found->action.repeats = name[1] == 'R';
    }
    if (found && !wall.extras.text("needs").empty()) found->key = lowerCase(trimmed(wall.extras.text("needs")));
    return found;
}

std::string keyOfThing(int type) {
    if (type == doom_thing::kRedCard || type == doom_thing::kRedSkull) return kKeys[0];
    if (type == doom_thing::kBlueCard || type == doom_thing::kBlueSkull) return kKeys[1];
    return type == doom_thing::kYellowCard || type == doom_thing::kYellowSkull ? kKeys[2] : "";
}

}  // namespace merlon
