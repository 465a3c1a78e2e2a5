#include <gmock/gmock.h>

#include "core/compile/sim_world.h"
#include "core/edit/build/grading.h"
#include "core/game/links.h"
#include "core/operations/operations.h"
#include "core/render/link_arrows.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "core/topology/queries.h"
#include "core/topology/topology.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

std::string refusalOf(const Topology& level, const std::string& operation) {
    try {
        (void)edited(level, {operation});
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

/// Two rooms with a sector 16 deep and 64 wide between them, at x = 256 to 272.
Topology doorway(const Topology& start = {}) {
    return edited(start, {drawBox(0, 0, 256, 256), drawBox(272, 0, 528, 256), drawBox(256, 96, 272, 160)});
}

double floorAt(const Topology& level, double x, double y) {
    return level.plane(level.sectorAt(pointAt(x, y)), FlatKind::Floor).heightAt(x, y);
}

TEST(Ellipse, TouchesAllFourSidesOfItsBox) {
    const Topology level = edited({}, {"{'op':'ellipse','box':[0,0,200,100],'sides':12}"});
    EXPECT_EQ(level.level().walls.size(), 12U);
    EXPECT_EQ(level.level().bounds(), box(0, 0, 200, 100));
}

TEST(Curve, AHalfCircleBulgesAwayFromThePointAndItsTextureRunsOn) {
    const Topology level = room({"{'op':'curve','at':[128,250],'angle':180,'pieces':4}"});
    EXPECT_EQ(level.level().bounds(), box(0, 0, 256, 384));
    EXPECT_EQ(level.level().side(sideAt(level, 170, 360))->offsetX, 196);
    EXPECT_THAT(flawsOf(level), IsEmpty());
    EXPECT_EQ(room({"{'op':'curve','at':[128,250],'angle':-90}"}).sectorAt(pointAt(128, 220)), SectorId());
}

TEST(Stair, ClimbsEightAStepInARoomAndLeavesItsCeiling) {
    const Topology level = room({"{'op':'stair','foot':[[64,64],[64,128]],'to':[192,96]}"});
    for (int step = 0; step < 8; ++step) {
        EXPECT_EQ(sectorAt(level, 72 + 16 * step, 96).floor.height, 8 + 8 * step);
        EXPECT_EQ(sectorAt(level, 72 + 16 * step, 96).ceiling.height, 128);
    }
    EXPECT_EQ(sectorAt(level, 9, 9).floor.height, 0);
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(Stair, DugBetweenTwoRoomsMeetsBothFloorsAndKeepsItsHeadroom) {
    const Topology level = room({drawBox(384, 0, 640, 256), "{'op':'set-sector','at':[400,9],'floor':-64,'ceiling':64}",
                                 "{'op':'stair','foot':[[256,64],[256,128]],'to':[384,96],'steps':4}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(-64, 256 * 256 + 2048), Pair(-48, 2048), Pair(-32, 2048),
                                               Pair(-16, 2048), Pair(0, 256 * 256)));
    EXPECT_EQ(sectorAt(level, 300, 96).ceiling.height, 96);
}

TEST(Stair, CurvesToItsHeadAndRefusesToFoldOverItself) {
    const Topology level = edited({}, {"{'op':'stair','foot':[[64,0],[128,0]],'to':[0,96],'steps':6,'rise':16}"});
    EXPECT_EQ(level.level().bounds(), box(0, 0, 128, 128));
    EXPECT_EQ(sectorAt(level, 4, 96).floor.height, 96);
    EXPECT_THAT(refusalOf({}, "{'op':'stair','foot':[[0,0],[128,0]],'to':[32,32],'steps':2}"),
                HasSubstr("too tightly"));
}

TEST(Door, IsShutTexturedAndUsedFromBothRooms) {
    const Topology level = edited(doorway(), {"{'op':'make-door','at':[260,128]}"});
    EXPECT_EQ(sectorAt(level, 260, 128).ceiling.height, 0);
    for (const double x : {255.0, 273.0}) {
        const WallSide side = sideAt(level, x, 128);
        EXPECT_EQ(side.facing, Facing::Front);
        EXPECT_EQ(level.level().walls[side.wall].action.special, 1);
        EXPECT_EQ(level.level().side(side)->upper, Name("DOORWOOD"));
    }
    EXPECT_TRUE(level.level().walls[sideAt(level, 264, 97).wall].has(kLowerUnpegged));
    EXPECT_THAT(refusalOf(room(), "{'op':'make-door','at':[9,9]}"), HasSubstr("needs an opening"));
}

TEST(Door, UsesHexensActionInAHexenMap) {
    Level hexen;
    hexen.origin = Origin{.format = MapFormat::Hexen};
    const Topology level = edited(doorway(Topology(hexen)), {"{'op':'make-door','at':[260,128]}"});
    const Wall& wall = level.level().walls[sideAt(level, 255, 128).wall];
    EXPECT_EQ(wall.action, (Action{12, {0, 16, 150}}));
    EXPECT_TRUE(wall.extras.flag("playeruse") && wall.extras.flag("repeatspecial"));
}

TEST(Lift, RisesToItsHighestNeighbourAndBothItsOpeningsMoveIt) {
    const Topology level =
        edited(doorway(), {"{'op':'set-sector','at':[400,9],'floor':48,'tag':1}", "{'op':'make-lift','at':[260,128]}"});
    EXPECT_EQ(std::pair(sectorAt(level, 260, 128).floor.height, sectorAt(level, 260, 128).tag), std::pair(48.0, 2));
    EXPECT_EQ(level.level().walls[sideAt(level, 255, 128).wall].action.special, 62);
    EXPECT_EQ(level.level().walls[sideAt(level, 273, 128).wall].action.special, 88);
    const std::vector<Link> links = linksOf(level.level(), starterAssets()->definitions);
    EXPECT_THAT(arrowsOf(level, links, nullptr),
                testing::UnorderedElementsAre(Segment{pointAt(256, 128), pointAt(264, 128)},
                                              Segment{pointAt(272, 128), pointAt(264, 128)}));
}

TEST(Arrows, ManyWallsAndSectorsOfOneTagShareALimitedNumber) {
    Level level;
    Sector lift = level.defaultSector();
    lift.tag = 1;
    for (int x = 0; x < 6400; x += 64)
        addPath(level, corners(x, 0, x + 32, 32), /*closed=*/true, level.sectors.add(lift));
    for (std::uint32_t id = 0; id < 400; ++id) {
        level.walls.edit(WallId(id)).action.special = 62;
        level.walls.edit(WallId(id)).tag = 1;
    }
    const std::vector<Link> links = linksOf(level, starterAssets()->definitions);
    ASSERT_EQ(links.size(), 1U);
    EXPECT_EQ(std::pair(links[0].sources.size(), links[0].targets.size()),
              std::pair(std::size_t{400}, std::size_t{100}));
    EXPECT_EQ(worldOf(Topology(level), *starterAssets()).targets.size(), 100U);
    EXPECT_EQ(arrowsOf(Topology(level), links, nullptr).size(), 400U * 10);
    const Selection one{WallId(7)};
    EXPECT_EQ(arrowsOf(Topology(level), links, &one).size(), 100U);
    const Selection both{WallId(7), SectorId(3)};
    EXPECT_EQ(arrowsOf(Topology(level), links, &both).size(), 100U + 399);
}

TEST(Gradient, FollowsARowOfSectorsInWhateverOrderTheyWerePicked) {
    const Topology level = edited({}, {"{'op':'stair','foot':[[0,0],[0,64]],'to':[128,32],'steps':4,'rise':0}",
                                       "{'op':'set-sector','at':[120,9],'light':96}",
                                       "{'op':'gradient','of':'light','at':[[40,9],[120,9],[9,9],[70,9]]}"});
    EXPECT_EQ(std::pair(sectorAt(level, 40, 9).light, sectorAt(level, 70, 9).light), std::pair(160, 128));
}

TEST(Inset, DrawsAParallelOutlineInsideOrOutside) {
    const Topology inset = room({"{'op':'inset','at':[9,9],'by':32}", "{'op':'set-sector','at':[128,128],'floor':8}"});
    EXPECT_THAT(floorAreas(inset), ElementsAre(Pair(0, 256 * 256 - 192 * 192), Pair(8, 192 * 192)));
    EXPECT_EQ(room({"{'op':'inset','at':[9,9],'by':-16}"}).level().bounds(), box(-16, -16, 272, 272));
    EXPECT_THAT(refusalOf(room(), "{'op':'inset','at':[9,9],'by':140}"), HasSubstr("nothing is left"));
}

TEST(Reshape, SplitsFlipsMergesAndSeparates) {
    const Topology halves =
        room({"{'op':'draw','points':[[128,0],[128,256]]}", "{'op':'set-sector','at':[9,9],'floor':8}"});
    EXPECT_TRUE(vertexAt(edited(halves, {"{'op':'split-wall','at':[3,100]}"}), pointAt(0, 100)));
    const Topology flipped = edited(halves, {"{'op':'flip-wall','at':[127,9]}"});
    EXPECT_NE(sideAt(flipped, 127, 9).facing, sideAt(halves, 127, 9).facing);
    EXPECT_EQ(floorAreas(flipped), floorAreas(halves));
    const Topology merged = edited(halves, {"{'op':'merge-sectors','at':[[9,9],[200,9]]}"});
    EXPECT_THAT(floorAreas(merged), ElementsAre(Pair(8, 256 * 256)));
    EXPECT_EQ(merged.level().walls.size(), 6U);
    EXPECT_EQ(edited(halves, {"{'op':'join-sectors','at':[[9,9],[200,9]]}", "{'op':'split-sector','at':[9,9]}"})
                  .level()
                  .sectors.size(),
              2U);
}

TEST(Reshape, ASolidBecomesASectorAgain) {
    const Topology pillar = room({drawBox(64, 64, 128, 128), "{'op':'delete-sector','at':[96,96]}"});
    const Topology level = edited(pillar, {"{'op':'open-solid','at':[96,96]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 256 * 256)));
    EXPECT_THAT(flawsOf(level), IsEmpty());
    EXPECT_THAT(refusalOf(pillar, "{'op':'open-solid','at':[900,0]}"), HasSubstr("not enclosed"));
}

TEST(Slope, ARampMeetsBothNeighboursAndTravelsWithItsSector) {
    const Topology ramp =
        edited(doorway(), {"{'op':'set-sector','at':[400,9],'floor':16}", "{'op':'ramp','at':[260,128]}"});
    EXPECT_NEAR(floorAt(ramp, 260, 100), 4, 1e-9);
    EXPECT_NEAR(floorAt(edited(ramp, {"{'op':'move','box':[0,0,528,256],'by':[100,7]}"}), 360, 110), 4, 1e-9);
    EXPECT_NEAR(
        floorAt(edited(ramp, {"{'op':'transform','box':[0,0,528,256],'about':[0,0],'angle':90,'scale':2}"}), -220, 520),
        4, 1e-9);
    EXPECT_EQ(floorAt(edited(ramp, {"{'op':'level','at':[260,128]}"}), 260, 100), 0);
}

TEST(Slope, TiltingAnEdgeLeavesTheFarSideAndTiltingBackLeavesNoSlope) {
    const Item floor(SectorId(0), FlatKind::Floor);
    const Segment north{pointAt(0, 256), pointAt(256, 256)};
    const Topology tilted = must(tiltFlat(room(), floor, north, 64));
    EXPECT_NEAR(floorAt(tilted, 9, 64), 16, 1e-9);
    EXPECT_EQ(must(tiltFlat(tilted, floor, north, -64)).level(), room().level());
}

TEST(Slope, ComesBackFromUdmfWithNormalsThatFaceTheRoom) {
    const Topology level =
        room({"{'op':'slope','at':[9,9],'through':[[0,0,0],[256,0,32],[0,256,0]]}",
              "{'op':'slope','at':[9,9],'part':'ceiling','through':[[0,0,128],[256,0,128],[0,256,192]]}"});
    const Scratch scratch;
    must(saveLevel(scratch.path("a.wad"), level.level(), {.format = MapFormat::Udmf, .nodes = false}));
    const Topology back(must(openLevel(scratch.path("a.wad"))));
    EXPECT_EQ(*back.level().origin->keys.find("namespace"), Value(std::string("zdoomtranslated")));
    EXPECT_NEAR(floorAt(back, 128, 9), 16, 1e-9);
    EXPECT_LT(sectorAt(back, 9, 9).ceiling.plane().c, 0);
    EXPECT_NEAR(sectorAt(back, 9, 9).ceiling.plane().heightAt(0, 128), 160, 1e-9);
}

TEST(Layers, ALockedOneRefusesEditsAndAHiddenOneHasNoMeshesExceptInExports) {
    const Topology level = edited(doorway(), {"{'op':'move-to-layer','sectors':[400,9],'layer':'East'}",
                                              "{'op':'set-layer','layer':'East','hidden':true}"});
    for (const char* operation :
         {"{'op':'set-sector','at':[400,9],'light':0}", "{'op':'draw','points':[[400,0],[400,256]]}",
          "{'op':'move','box':[528,0,528,0],'by':[8,0]}"}) {
        EXPECT_THAT(refusalOf(level, operation), HasSubstr("hidden layer “East”"));
    }
    EXPECT_EQ(refusalOf(level, "{'op':'set-sector','at':[260,128],'floor':8}"), "");
    EXPECT_EQ(Scene(level, starterAssets(), Scene::Layers::Shown).bounds().high[0], 272);
    EXPECT_EQ(Scene(level, starterAssets()).bounds().high[0], 528);
    const Topology renamed = edited(level, {"{'op':'set-layer','layer':'East','name':'Wing'}"});
    EXPECT_EQ(sectorAt(renamed, 400, 9).layer, Name("Wing"));
    const Scratch scratch;
    must(saveLevel(scratch.path("a.merlon"), renamed.level()));
    EXPECT_EQ(must(openLevel(scratch.path("a.merlon"))), renamed.level());
}

}  // namespace

}  // namespace merlon
