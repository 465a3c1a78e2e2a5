#include "core/compile/wall_actions.h"

#include <map>

#include "core/base/text.h"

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

std::optional<WallAction> doomAction(int special) {
    static const std::vector<std::pair<std::vector<int>, WallAction>> all{
        {{1, 29, 63, 4, 90}, {opening(2, 150)}},
        {{117, 111, 114, 108, 105}, {opening(8, 150)}},
        {{31, 103, 61, 2, 86, 46}, {opening(2)}},
        {{118, 112, 115, 109, 106}, {opening(8)}},
        {{50, 42, 3, 75}, {closing(2)}},
        {{113, 116, 110, 107}, {closing(8)}},
        {{175, 196, 16, 76}, {closing(2, 1050)}},
        {{28}, {opening(2, 150), kKeys[0]}},
        {{26}, {opening(2, 150), kKeys[1]}},
        {{27}, {opening(2, 150), kKeys[2]}},
        {{33}, {opening(2), kKeys[0]}},
        {{32}, {opening(2), kKeys[1]}},
        {{34}, {opening(2), kKeys[2]}},
        {{135, 134}, {opening(8), kKeys[0]}},
        {{133, 99}, {opening(8), kKeys[1]}},
        {{137, 136}, {opening(8), kKeys[2]}},
        {{21, 62, 10, 88}, {floorTo(A::kLowestFloor, 0, 4, 105)}},
        {{122, 123, 121, 120}, {floorTo(A::kLowestFloor, 0, 8, 105)}},
        {{23, 60, 38, 82, 159, 177, 37, 84}, {floorTo(A::kLowestFloor, 0, 1)}},
        {{221, 222, 219, 220}, {floorTo(A::kFloorBelow, 0, 1)}},
        {{102, 45, 19, 83}, {floorTo(A::kHighestFloor, 0, 1)}},
        {{71, 70, 36, 98}, {floorTo(A::kHighestFloor, 8, 4)}},
        {{18, 69, 119, 128, 20, 68, 22, 95, 47}, {floorTo(A::kFloorAbove, 0, 1)}},
        {{131, 132, 130, 129}, {floorTo(A::kFloorAbove, 0, 4)}},
        {{101, 64, 5, 91, 24}, {floorTo(A::kLowestCeiling, 0, 1)}},
        {{55, 65, 56, 94}, {floorTo(A::kLowestCeiling, -8, 1)}},
        {{161, 180, 58, 92, 15, 66, 143, 148, 160, 179, 59, 93}, {floorTo(A::kHere, 24, 1)}},
        {{14, 67, 144, 149}, {floorTo(A::kHere, 32, 0.5)}},
        {{140, 178, 142, 147}, {floorTo(A::kHere, 512, 1)}},
        {{41, 43, 145, 152}, {closing(1)}},
        {{166, 186, 40, 151}, {moving(sim::kCeiling, A::kHighestCeiling, 0, 1)}},
        {{7, 258, 8, 256}, {stairs(8, 0.25)}},
        {{127, 259, 100, 257}, {stairs(16, 4)}},
        {{11, 52, 197, 51, 124, 198}, {{.kind = A::kExit}}},
        {{174, 195, 39, 97, 209, 210, 207, 208}, {{.kind = A::kTeleport}}},
    };
    for (const auto& [numbers, action] : all) {
        if (std::find(numbers.begin(), numbers.end(), special) != numbers.end()) return action;
    }
    return std::nullopt;
}

std::optional<WallAction> hexenAction(const Action& own) {
    const double speed = own.args[1] / 8.0;
    const double third = own.args[2];
    // ZDoom numbers its locks as cards from 1, skulls from 4, and either from 129.
    const int lock = own.args[3] % 128;
    const std::map<int, WallAction> all{
        {10, {closing(speed)}},
        {11, {opening(speed)}},
        {12, {opening(speed, third)}},
        {249, {closing(speed, third * kTicsASecond / 8)}},
        {13, {opening(speed, third), lock >= 1 && lock <= 6 ? kKeys.at((lock - 1) % 3) : ""}},
        {62, {floorTo(A::kLowestFloor, 8, speed, third)}},
        {206, {floorTo(A::kLowestFloor, own.args[3], speed, third)}},
        {64, {floorTo(A::kHighestFloor, 0, speed, third)}},
        {20, {floorTo(A::kHere, -third, speed)}},
        {21, {floorTo(A::kLowestFloor, 0, speed)}},
        {22, {floorTo(A::kFloorBelow, 0, speed)}},
        {23, {floorTo(A::kHere, third, speed)}},
        {24, {floorTo(A::kHighestFloor, 0, speed)}},
        {25, {floorTo(A::kFloorAbove, 0, speed)}},
        {35, {floorTo(A::kHere, 8 * third, speed)}},
        {36, {floorTo(A::kHere, -8 * third, speed)}},
        {70, {{.kind = A::kTeleport}}},
        {71, {{.kind = A::kTeleport}}},
        {74, {{.kind = A::kExit}}},
        {75, {{.kind = A::kExit}}},
        {243, {{.kind = A::kExit}}},
        {244, {{.kind = A::kExit}}},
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
        if (found) found->action.cause = used ? A::kUsed : wall.extras.flag("playercross") ? A::kCrossed : A::kShot;
        if (found) found->action.repeats = wall.extras.flag("repeatspecial");
    } else if ((found = doomAction(wall.action.special))) {
        // Its name starts with how it is set off, such as WR.
        const std::string name = definitions.action(wall.action.special, false).value_or(ActionType()).name + "  ";
        found->action.cause = name[0] == 'W' ? A::kCrossed : name[0] == 'G' ? A::kShot : A::kUsed;
        found->action.repeats = name[1] == 'R';
    }
    if (found && !wall.extras.text("needs").empty()) found->key = lowerCase(trimmed(wall.extras.text("needs")));
    return found;
}

std::string keyOfThing(int type) {
    return type == 13 || type == 38  ? kKeys[0]
           : type == 5 || type == 40 ? kKeys[1]
           : type == 6 || type == 39 ? kKeys[2]
                                     : "";
}

}  // namespace merlon
