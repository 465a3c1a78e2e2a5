#include <gmock/gmock.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

const std::vector<std::string> kPillar{drawBox(96, 96, 160, 160), "{'op':'delete-sector','at':[128,128]}"};

TEST(DrawWalls, ARoomIsTheSameDrawnEitherWayRound) {
    const Topology backwards = edited({}, {"{'op':'draw','points':[[0,0],[256,0],[256,0],[256,256],[0,256],[0,0]]}"});
    EXPECT_EQ(backwards.level(), room().level());
    EXPECT_THAT(flawsOf(backwards), IsEmpty());
}

TEST(DrawWalls, SplittingARoomKeepsItsPropertiesOnBothSides) {
    const Topology level =
        room({"{'op':'set-sector','at':[9,9],'floor':24,'tag':7}", "{'op':'draw','points':[[64,-32],[64,300]]}"});
    EXPECT_NE(level.sectorAt(pointAt(9, 9)), level.sectorAt(pointAt(200, 9)));
    EXPECT_EQ(sectorAt(level, 9, 9), sectorAt(level, 200, 9));
    EXPECT_EQ(level.level().walls.size(), 7U) << "the ends that overshoot are left out";
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(DrawWalls, ASplitWallKeepsItsTextureInPlace) {
    const Topology level = room({"{'op':'draw','points':[[80,256],[80,0]]}"});
    EXPECT_EQ(level.level().side(sideAt(level, 9, 255))->offsetX, 0);
    EXPECT_EQ(level.level().side(sideAt(level, 200, 255))->offsetX, 80);
}

TEST(DrawWalls, AnAnnexCopiesItsNeighbourButNotItsTag) {
    const Topology level = room({"{'op':'set-sector','at':[9,9],'floor':8,'light':96,'tag':3}",
                                 "{'op':'set-wall','at':[255,128],'middle':'BRICKRED'}",
                                 "{'op':'draw','points':[[256,64],[384,64],[384,192],[256,192]]}"});
    EXPECT_EQ(sectorAt(level, 300, 128).light, 96);
    EXPECT_EQ(sectorAt(level, 300, 128).tag, 0);
    EXPECT_EQ(level.level().side(sideAt(level, 383, 128))->middle, Name("BRICKRED"));
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(DrawWalls, OtherFacesOfAJoinedSectorStayJoined) {
    const Topology level = room({drawBox(512, 0, 640, 128), "{'op':'join-sectors','at':[[9,9],[600,9]]}",
                                 "{'op':'draw','points':[[32,0],[32,256]]}"});
    EXPECT_EQ(level.sectorAt(pointAt(200, 9)), level.sectorAt(pointAt(600, 9)));
    EXPECT_EQ(level.level().sectors.size(), 2U);
}

TEST(DrawWalls, ASolidThatIsSurroundedTouchedOrRunThroughStaysSolid) {
    for (const std::string& stroke : {drawBox(64, 64, 192, 192), drawBox(96, 64, 192, 192), drawBox(160, 96, 200, 160),
                                      std::string("{'op':'draw','points':[[0,128],[128,120],[256,128]]}")}) {
        const Topology level = edited(room(kPillar), {stroke});
        EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 256 * 256 - 64 * 64))) << stroke;
        EXPECT_THAT(flawsOf(level), IsEmpty()) << stroke;
    }
}

TEST(DrawWalls, AClosedStrokeOpensTheSolidThatItLiesInRetracesOrCuts) {
    const auto solidLeft = [](const std::string& stroke) {
        return 256 * 256 - floorAreas(edited(room(kPillar), {stroke})).at(0);
    };
    EXPECT_EQ(solidLeft(drawBox(112, 112, 128, 128)), 64 * 64 - 16 * 16);
    EXPECT_EQ(solidLeft(drawBox(96, 96, 160, 160)), 0);
    EXPECT_EQ(solidLeft(drawBox(64, 64, 128, 128)), 64 * 64 - 32 * 32);
}

TEST(DrawWalls, AnOpenStrokeBuildsAnAnnexIntoACourtyard) {
    const Topology level = edited(room(kPillar), {"{'op':'draw','points':[[96,112],[112,112],[112,128],[96,128]]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 256 * 256 - 64 * 64 + 16 * 16)));
}

TEST(DrawWalls, AStrokeThatEndsBesideASlantedWallMeetsIt) {
    const Topology level = edited({}, {"{'op':'draw','close':true,'points':[[0,0],[0,100],[300,0]]}",
                                       "{'op':'draw','points':[[101,0],[101,66]]}"});
    EXPECT_EQ(level.level().sectors.size(), 2U);
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(DrawWalls, WallsAwayFromTheStrokeStayAsTheyAreEvenOffTheLattice) {
    Level before;
    addPath(before, corners(0.25, 0.25, 256.5, 256.5), /*closed=*/true, before.sectors.add(before.defaultSector()));
    const Topology after = edited(Topology(before), {drawBox(200, 100, 300, 150)});
    for (const auto& [id, vertex] : before.vertices) EXPECT_EQ(after.level().vertices[id], vertex);
    EXPECT_EQ(after.level().segment(WallId(0)), before.segment(WallId(0)));
    EXPECT_THAT(flawsOf(after), IsEmpty());
}

TEST(DrawWalls, RefusesAPointOutOfRange) {
    EXPECT_THAT(errorOf(drawWalls({}, {{{}, {kUnit * 300000, 0}}})),
                HasSubstr("(300000, 0) is outside the coordinate range"));
}

}  // namespace
}  // namespace merlon
