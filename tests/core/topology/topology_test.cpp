#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Pair;
using Kind = Defect::Kind;

class BrokenMap : public testing::Test {
protected:
    SectorId addSector(double floor) {
        Sector sector = level.defaultSector();
        sector.floor.height = floor;
        return level.sectors.add(sector);
    }
    [[nodiscard]] std::map<double, double> areas() const { return floorAreas(Topology(level)); }
    [[nodiscard]] std::vector<Defect> defects() const { return findDefects(Topology(level)); }

    Level level;
};

TEST_F(BrokenMap, ARoomThatLacksAWallIsClosedInTheCacheAlone) {
    const SectorId sector = addSector(0);
    addPath(level, corners(0, 0, 256, 256), /*closed=*/false, sector);
    std::vector<Point> pillar = corners(64, 64, 128, 128);
    std::reverse(pillar.begin(), pillar.end());
    addPath(level, pillar, /*closed=*/true, sector);
    EXPECT_THAT(areas(), ElementsAre(Pair(0, 256 * 256 - 64 * 64)));
    EXPECT_THAT(defects(), Contains(Field(&Defect::kind, Kind::OpenOutline)));
    EXPECT_EQ(Topology(level).sectorAt(pointAt(200, 9)), sector);
    EXPECT_EQ(Topology(level).level(), level);
}

TEST_F(BrokenMap, WhereSidesDisagreeTheLongestTotalWins) {
    const WallId first = addPath(level, corners(0, 0, 256, 64), /*closed=*/true, addSector(0));
    level.sides.edit(level.walls[first].front).sector = addSector(32);
    EXPECT_THAT(areas(), ElementsAre(Pair(0, 256 * 64)));
    EXPECT_THAT(defects(), ElementsAre(Defect{Kind::SidesDisagree, pointAt(0, 32), first}));
}

TEST_F(BrokenMap, CrossingWallsAreCutInTheCache) {
    const SectorId sector = addSector(0);
    addPath(level, corners(0, 0, 256, 256), /*closed=*/true, sector);
    addPath(level, {pointAt(0, 0), pointAt(256, 256)}, /*closed=*/false, sector, sector);
    addPath(level, {pointAt(0, 256), pointAt(256, 0)}, /*closed=*/false, sector, sector);
    EXPECT_EQ(Topology(level).faces().size(), 5U);
    EXPECT_THAT(areas(), ElementsAre(Pair(0, 256 * 256)));
    EXPECT_THAT(defects(), ElementsAre(Field(&Defect::at, pointAt(128, 128))));
}

TEST_F(BrokenMap, RoomsBackToBackEachKeepTheirFloor) {
    addPath(level, corners(0, 0, 64, 64), /*closed=*/true, addSector(0));
    addPath(level, corners(64, 16, 128, 48), /*closed=*/true, addSector(8));
    EXPECT_THAT(areas(), ElementsAre(Pair(0, 64 * 64), Pair(8, 64 * 32)));
    EXPECT_THAT(defects(), Contains(Field(&Defect::kind, Kind::OverlappingWalls)));
}

TEST_F(BrokenMap, AnEditElsewhereRepairsNothing) {
    addPath(level, corners(0, 0, 256, 256), /*closed=*/false, addSector(0));
    const Topology after =
        edited(Topology(level), {drawBox(512, 0, 640, 128), "{'op':'move','box':[500,-9,650,140],'by':[8,8]}"});
    EXPECT_EQ(findDefects(after), defects());
    EXPECT_EQ(after.level().walls.size(), 7U);
}

TEST_F(BrokenMap, DrawingTheMissingWallClosesTheRoom) {
    addPath(level, corners(0, 0, 256, 256), /*closed=*/false, addSector(24));
    const Topology after = edited(Topology(level), {"{'op':'draw','points':[[0,0],[256,0]]}"});
    EXPECT_THAT(flawsOf(after), IsEmpty());
    EXPECT_THAT(floorAreas(after), ElementsAre(Pair(24, 256 * 256)));
}

TEST_F(BrokenMap, SplittingARoomLeavesItsSelfReferencingSectorAlone) {
    addPath(level, corners(0, 0, 256, 256), /*closed=*/true, addSector(0));
    const SectorId trick = addSector(16);
    const WallId first = addPath(level, corners(32, 32, 64, 64), /*closed=*/true, trick, trick);
    const Topology after = edited(Topology(level), {"{'op':'draw','points':[[100,0],[100,256]]}"});
    EXPECT_EQ(after.level().sectorOn({first, Facing::Back}), trick);
    EXPECT_EQ(findDefects(after), defects());
}

class TwoTricks : public BrokenMap {
protected:
    TwoTricks() {
        addPath(level, corners(0, 0, 256, 256), /*closed=*/true, room);
        near = addPath(level, corners(32, 32, 64, 64), /*closed=*/true, nearTrick, nearTrick);
        far = addPath(level, corners(32, 160, 64, 192), /*closed=*/true, farTrick, farTrick);
    }
    SectorId room = addSector(0), nearTrick = addSector(16), farTrick = addSector(24);
    WallId near, far;
};

TEST_F(TwoTricks, OneThatIsMovedWholeSurvives) {
    const Topology after = edited(Topology(level), {"{'op':'move','box':[30,30,70,70],'by':[100,8]}"});
    EXPECT_EQ(after.level().sectorOn({near, Facing::Back}), nearTrick);
    EXPECT_EQ(findDefects(after).size(), 2U);
}

TEST_F(TwoTricks, OneThatIsCutInTwoBecomesAPlainSectorAndTheOtherSurvives) {
    const Topology after = edited(Topology(level), {"{'op':'draw','points':[[0,48],[256,48]]}"});
    EXPECT_EQ(findDefects(after).size(), 1U);
    EXPECT_EQ(after.level().sectorOn({far, Facing::Back}), farTrick);
    EXPECT_EQ(floorAreas(after).at(16), 32 * 32);
}

TEST_F(TwoTricks, OneThatIsDraggedThroughAWallLeavesNoOutlineOpen) {
    const Topology after = edited(Topology(level), {"{'op':'move','box':[30,30,70,70],'by':[-48,0]}"});
    EXPECT_THAT(findDefects(after), Each(Field(&Defect::kind, Kind::SidesDisagree)));
    EXPECT_LE(findDefects(after).size(), 2U);
    EXPECT_EQ(after.level().sectorOn({far, Facing::Back}), farTrick);
}

TEST_F(BrokenMap, ARunOfDisagreeingSidesIsOneDefectWhereverItsRingStarts) {
    const SectorId room = addSector(0), other = addSector(32);
    const WallId first = addPath(level, corners(0, 0, 256, 64), /*closed=*/true, room);
    for (const std::uint32_t wall : {0U, 3U})
        level.sides.edit(level.walls[WallId(first.value + wall)].front).sector = other;
    EXPECT_THAT(defects(), ElementsAre(Field(&Defect::kind, Kind::SidesDisagree)));
}

TEST_F(BrokenMap, DrawingAcrossAnOpenRoomKeepsItsWalls) {
    addPath(level, corners(0, 0, 256, 256), /*closed=*/false, addSector(24));
    const Topology after = edited(Topology(level), {drawBox(-32, 96, 32, 160)});
    for (const Point corner : corners(0, 0, 256, 256)) EXPECT_FALSE(after.walls().endingAt(corner).empty());
}

RC_GTEST_PROP(Topology, FollowsAnyChangeToAnyJumbleOfWallsExactly, ()) {
    const auto pick = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    const auto anyPoint = [&] { return pointAt(16 * pick(7), 16 * pick(7)); };
    const auto anySector = [&] { return pick(4) == 0 ? SectorId() : SectorId(pick(3)); };
    Level level;
    for (int i = 0; i < 3; ++i) level.sectors.add(level.defaultSector());
    Scene scene(Topology(level), starterAssets());
    for (int step = 0; step < 16; ++step) {
        const VertexId vertex(pick(static_cast<int>(level.vertices.size()) + 1));
        const SideId side(pick(static_cast<int>(level.sides.size()) + 1));
        const int choice = pick(6);
        if (choice == 0 && level.vertices.contains(vertex)) {
            level.vertices.edit(vertex).at = anyPoint();
        } else if (choice == 1 && level.sides.contains(side)) {
            level.sides.edit(side).sector = SectorId(pick(3));
        } else if (choice == 2) {
            level.walls.erase(WallId(pick(static_cast<int>(level.walls.nextId().value) + 1)));
        } else {
            addPath(level, {anyPoint(), anyPoint(), anyPoint()}, pick(2) == 0, anySector(), anySector());
        }
        scene.update(scene.topology().updated(level));
        RC_ASSERT(staleness(scene) == "");
    }
}

}  // namespace
}  // namespace merlon
