#include <gmock/gmock.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// The floor is at 0 west of x = 128 and at 16 east of it.
Topology halves(const std::vector<std::string>& operations) {
    Topology level =
        edited(room({"{'op':'draw','points':[[128,0],[128,256]]}", "{'op':'set-sector','at':[200,9],'floor':16}"}),
               operations);
    EXPECT_THAT(flawsOf(level), IsEmpty());
    return level;
}

const std::string kPlatform = "{'op':'set-sector','at':[48,112],'floor':48}";

TEST(Move, ADividerDraggedOntoAWallSqueezesOutTheSectorBetween) {
    const Topology level = halves({"{'op':'move','walls':[128,99],'by':[128,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 256 * 256)));
    EXPECT_EQ(level.level().walls.size(), 4U);
}

TEST(Move, ADividerDraggedPastTheOuterWallTakesItsSectorAlong) {
    EXPECT_THAT(floorAreas(halves({"{'op':'move','walls':[128,99],'by':[192,0]}"})), ElementsAre(Pair(0, 320 * 256)));
}

TEST(Move, ASweepingWallLeavesAPlatformStanding) {
    const Topology level = halves({drawBox(32, 96, 64, 128), kPlatform, "{'op':'move','walls':[128,9],'by':[-112,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 16 * 256), Pair(16, 240 * 256 - 32 * 32), Pair(48, 32 * 32)));
}

TEST(Move, AWallPushedThroughOneSectorIntoTheNextKeepsPushing) {
    const Topology level = halves({"{'op':'move','walls':[0,99],'by':[160,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(16, 96 * 256)));
}

TEST(Move, ASectorMovedWholeCoversWhatItLandsOn) {
    const Topology level =
        halves({drawBox(32, 96, 96, 160), kPlatform, drawBox(200, 120, 208, 128),
                "{'op':'set-sector','at':[204,124],'floor':99}", "{'op':'move','sectors':[48,112],'by':[144,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 128 * 256), Pair(16, 128 * 256 - 64 * 64), Pair(48, 64 * 64)));
}

TEST(Move, APlatformMovedOutOfItsRoomBecomesARoom) {
    const Topology level =
        halves({drawBox(32, 96, 96, 160), kPlatform, "{'op':'move','sectors':[48,112],'by':[-512,0]}"});
    EXPECT_EQ(sectorAt(level, -450, 112).floor.height, 48);
    EXPECT_EQ(sectorAt(level, 48, 112).floor.height, 0);
}

TEST(Move, APillarStaysSolidWhereverItGoes) {
    const Topology level = halves({drawBox(32, 96, 96, 160), "{'op':'delete-sector','at':[48,112]}",
                                   "{'op':'move','box':[30,90,99,170],'by':[64,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 128 * 256 - 32 * 64), Pair(16, 128 * 256 - 32 * 64)));
}

TEST(Move, SolidWallsThatMeetBackToBackBecomeOneOpening) {
    const Topology level = halves({drawBox(320, 64, 448, 192), "{'op':'move','sectors':[400,99],'by':[-64,0]}"});
    EXPECT_TRUE(level.level().walls[sideAt(level, 255, 128).wall].isOpening());
    EXPECT_EQ(level.level().walls.size(), 12U);
}

TEST(Move, ASectorTakesItsThingsAndPillarsAlong) {
    const Topology level =
        room({drawBox(96, 96, 160, 160), "{'op':'delete-sector','at':[128,128]}",
              "{'op':'place','thing':1,'at':[32,32]}", "{'op':'move','sectors':[9,9],'by':[1000,0]}"});
    EXPECT_EQ(level.level().objects[ObjectId(0)].at, pointAt(1032, 32));
    EXPECT_FALSE(level.sectorAt(pointAt(1128, 128)));
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(Move, ARoomTurnedInsideOutIsKept) {
    const Topology level =
        room({"{'op':'set-sector','at':[9,9],'floor':8}", "{'op':'move','walls':[256,128],'by':[-320,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(8, 64 * 256)));
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(Delete, OfTwoSectorsThatMergeTheLargerStays) {
    const Topology level = halves({"{'op':'move','walls':[128,9],'by':[-8,0]}", "{'op':'delete-wall','at':[120,9]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(16, 256 * 256)));
}

TEST(Delete, ASectorsOpeningsBecomeSolidWalls) {
    const Topology level = halves({"{'op':'delete-sector','at':[9,9]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(16, 128 * 256)));
    EXPECT_EQ(level.level().walls.size(), 4U);
}

TEST(Delete, APillarThatLosesAWallJoinsItsRoom) {
    const Topology level = halves(
        {drawBox(32, 96, 96, 160), "{'op':'delete-sector','at':[48,112]}", "{'op':'delete-wall','at':[31,128]}"});
    EXPECT_EQ(floorAreas(level).at(0), 128 * 256);
}

TEST(Delete, TwoWallsAtADeletedVertexBecomeOne) {
    const Topology level = room({"{'op':'delete','vertices':[256,256]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 128 * 256)));
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(Properties, ChangingASharedSideChangesOneWallOnly) {
    Level level = room().level();
    for (WallId id(1); id.value < 4; ++id.value) level.walls.edit(id).front = level.walls[WallId(0)].front;
    const Topology after = edited(Topology(level), {"{'op':'set-wall','at':[1,128],'middle':'BRICKRED'}"});
    EXPECT_EQ(after.level().side(sideAt(after, 1, 128))->middle, Name("BRICKRED"));
    EXPECT_EQ(after.level().side(sideAt(after, 255, 128))->middle, Name("STONEGRY"));
}

TEST(Properties, AStepLeftBareOnPurposeStaysBare) {
    const Topology level = edited(
        halves({}), {"{'op':'set-wall','at':[127,9],'lower':'-'}", "{'op':'set-sector','at':[200,9],'floor':24}"});
    EXPECT_TRUE(level.level().side(sideAt(level, 127, 9))->lower.empty());
}

}  // namespace
}  // namespace merlon
