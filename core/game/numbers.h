#pragma once

// The numbers of the actions and things that Merlon itself makes or looks for. All others are only in the definitions.

namespace merlon {

namespace doom_action {
constexpr int kDoorRaiseByUse = 1;
constexpr int kBlueDoorOpenByUse = 32;
constexpr int kRedDoorOpenByUse = 33;
constexpr int kYellowDoorOpenByUse = 34;
constexpr int kTeleportOnceByWalking = 39;
constexpr int kExitByWalking = 52;
constexpr int kLiftBySwitch = 62;
constexpr int kLiftByWalking = 88;
constexpr int kTeleportByWalking = 97;
}  // namespace doom_action

/// By ZDoom's names for them.
namespace hexen_action {
constexpr int kDoorClose = 10;
constexpr int kDoorOpen = 11;
constexpr int kDoorRaise = 12;
constexpr int kDoorLockedRaise = 13;
constexpr int kFloorLowerByValue = 20;
constexpr int kFloorLowerToLowest = 21;
constexpr int kFloorLowerToNearest = 22;
constexpr int kFloorRaiseByValue = 23;
constexpr int kFloorRaiseToHighest = 24;
constexpr int kFloorRaiseToNearest = 25;
constexpr int kFloorRaiseByValueTimes8 = 35;
constexpr int kFloorLowerByValueTimes8 = 36;
constexpr int kPlatDownWaitUpStay = 62;
constexpr int kPlatUpWaitDownStay = 64;
constexpr int kTeleport = 70;
constexpr int kTeleportNoFog = 71;
constexpr int kTeleportNewMap = 74;
constexpr int kTeleportEndGame = 75;
constexpr int kLineSetIdentification = 121;
constexpr int kPlatDownWaitUpStayLip = 206;
constexpr int kExitNormal = 243;
constexpr int kExitSecret = 244;
constexpr int kDoorCloseWaitOpen = 249;

// The arguments that make them act as Doom's do. Speeds are in eighths of a unit a tic, and waits in tics.
constexpr int kDoorSpeed = 16;
constexpr int kDoorWait = 150;
constexpr int kLiftSpeed = 32;
constexpr int kLiftWait = 105;
}  // namespace hexen_action

namespace doom_thing {
constexpr int kLastPlayerStart = 4;
constexpr int kBlueCard = 5;
constexpr int kYellowCard = 6;
constexpr int kDeathmatchStart = 11;
constexpr int kRedCard = 13;
constexpr int kTeleportDestination = 14;
constexpr int kRedSkull = 38;
constexpr int kYellowSkull = 39;
constexpr int kBlueSkull = 40;
constexpr int kFloorLamp = 2028;
}  // namespace doom_thing

}  // namespace merlon
