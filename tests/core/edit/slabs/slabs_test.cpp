#include "core/edit/slabs/slabs.h"

#include <gmock/gmock.h>

#include "core/formats/merlon/level_file.h"
#include "core/operations/operations.h"
#include "core/scene/picking.h"
#include "core/scene/storeys.h"
#include "core/topology/poses.h"
#include "tests/support/storeys.h"

namespace merlon {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

const std::string kLoft = "{'op':'add-slab','points':[[64,64],[64,128],[128,128],[128,64]],'bottom':56,'top':64}";
const Heights kWithLoft{{0, 56}, {64, 128}};
const Heights kBare{{0, 128}};

TEST(Slabs, OnePartsTheOpenSpaceAndLeavesNoWallBehindWhenItGoes) {
    const Topology loft = room({kLoft});
    EXPECT_EQ(openAt(loft, 99, 99), kWithLoft);
    EXPECT_EQ(openAt(loft, 200, 99), kBare);
    EXPECT_THAT(flawsOf(loft), IsEmpty());
    const Topology bare = edited(loft, {"{'op':'delete','sectors':[99,99,60]}"});
    EXPECT_EQ(bare.level().walls.size(), 4U);
    EXPECT_EQ(bare.level().sectors.size(), 1U);
}

TEST(Slabs, OneIsMovedAndCopiedOnItsOwnWithWhatStandsOnIt) {
    const Topology loft =
        room({kLoft, "{'op':'place','thing':1,'at':[99,99,64]}", "{'op':'place','thing':2,'at':[80,80]}"});
    const Topology moved = edited(loft, {"{'op':'move','sectors':[99,99,60],'by':[96,0]}"});
    EXPECT_EQ(openAt(moved, 99, 99), kBare);
    EXPECT_EQ(openAt(moved, 200, 99), kWithLoft);
    EXPECT_EQ(moved.level().walls.size(), 8U);
    EXPECT_EQ(poseOf(moved, ObjectId(0)).position, Vector3(195, 99, 64));
    EXPECT_EQ(poseOf(moved, ObjectId(1)).position, Vector3(80, 80, 0));

    const Topology copied = edited(
        loft, {"{'op':'duplicate','sectors':[99,99,60],'by':[0,96]}", "{'op':'set-slab','at':[99,200,60],'top':72}"});
    EXPECT_EQ(openAt(copied, 99, 99), kWithLoft);
    EXPECT_EQ(openAt(copied, 99, 200), (Heights{{0, 56}, {72, 128}}));
    EXPECT_THAT(flawsOf(copied), IsEmpty());
}

TEST(Slabs, AnObjectGoesUpWithItsStoreyAndDownWhenThatIsDeleted) {
    const Topology raised =
        room({kLoft, "{'op':'place','thing':1,'at':[99,99,64]}", "{'op':'set-slab','at':[99,99,60],'top':70}"});
    EXPECT_EQ(poseOf(raised, ObjectId(0)).position.z(), 70);
    EXPECT_EQ(poseOf(edited(raised, {"{'op':'delete','sectors':[99,99,60]}"}), ObjectId(0)).position.z(), 0);
}

TEST(Slabs, ASlopedOneIsMirroredWithItsRoom) {
    const Topology sloped =
        room({kLoft, "{'op':'slope','at':[99,99,60],'through':[[64,64,64],[64,128,64],[128,64,96]]}"});
    EXPECT_NEAR(openAt(sloped, 80, 99).at(1).first, 72, 0.01);
    const Topology mirrored = edited(sloped, {"{'op':'transform','sectors':[9,9],'mirror':'x'}"});
    EXPECT_NEAR(openAt(mirrored, 176, 99).at(1).first, 72, 0.01);
}

TEST(Slabs, AHoleIsCutInThoseOfOneHeightAlone) {
    const Topology holed =
        room({"{'op':'add-slab','at':[9,9],'bottom':32,'top':40}", "{'op':'add-slab','at':[9,9],'bottom':80,'top':88}",
              "{'op':'cut-slabs','points':[[64,64],[64,128],[128,128]],'bottom':70,'top':90}"});
    EXPECT_EQ(openAt(holed, 70, 120), (Heights{{0, 32}, {40, 128}}));
    EXPECT_EQ(openAt(holed, 200, 120).size(), 3U);
}

TEST(Slabs, EachFaceAndTheEdgesArePickedAndPainted) {
    const Topology loft = room({kLoft, "{'op':'paint','at':[99,99,60],'part':'bottom','texture':'LAVAFLOW'}"});
    const Scene scene(loft, starterAssets());
    const auto hitFrom = [&](const Vector3& eye) {
        return pick(scene, {eye, (Vector3(99, 99, 60) - eye).normalized()}, [](const Prop&) { return false; })
            .value()
            .item;
    };
    const SectorId slab = sectorAt(loft, 99, 99).slabs->at(0);
    EXPECT_EQ(hitFrom({99, 99, 120}), Item(slab, FlatKind::Ceiling));
    EXPECT_EQ(hitFrom({99, 99, 9}), Item(slab, FlatKind::Floor));
    EXPECT_EQ(hitFrom({200, 99, 60}), Item::edgesOf(slab));
    EXPECT_EQ(loft.level().sectors[slab].floor.texture, Name("LAVAFLOW"));
}

TEST(Slabs, ThePlanPicksFromTheStoreyThatItShows) {
    const Topology loft =
        room({kLoft, "{'op':'place','thing':1,'at':[99,99,64]}", "{'op':'place','thing':2,'at':[99,99]}"});
    Scene scene(loft, starterAssets());
    const std::vector<Storey> storeys = storeysOf(loft);
    ASSERT_EQ(storeys.size(), 2U);
    scene.setStorey(storeys[0]);
    EXPECT_EQ(pickInPlan(scene, pointAt(99, 99), kUnit, {}), Item(ObjectId(1)));
    EXPECT_EQ(pickInPlan(scene, pointAt(70, 70), kUnit, {}), Item(loft.sectorAt(pointAt(70, 70))));
    scene.setStorey(storeys[1]);
    EXPECT_EQ(pickInPlan(scene, pointAt(99, 99), kUnit, {}), Item(ObjectId(0)));
    EXPECT_EQ(pickInPlan(scene, pointAt(70, 70), kUnit, {}), Item(sectorAt(loft, 70, 70).slabs->at(0)));
}

TEST(Slabs, WhatMakesNoSenseIsRefused) {
    const auto refusal = [](const std::string& line) {
        return errorOf(runOperation(replaced(line, "'", "\""), room(), *starterAssets()));
    };
    EXPECT_THAT(refusal("{'op':'add-slab','at':[9,9],'bottom':64,'top':32}"), HasSubstr("under its underside"));
    EXPECT_THAT(refusal("{'op':'add-slab','points':[[900,0],[900,64],[964,0]],'bottom':0,'top':8}"),
                HasSubstr("in a sector"));
    EXPECT_THAT(refusal("{'op':'set-slab','at':[9,9,40],'top':8}"), HasSubstr("no slab at (9, 9)"));
    EXPECT_THAT(
        errorOf(readLevelFile(replaced(writeLevelFile(room({kLoft}).level()), "\"slabs\": [2]", "\"slabs\": [7]"))),
        HasSubstr("slab 7"));
}

TEST(Water, FillsOneBasinOfTerrainAndNotTheNext) {
    const Topology lake =
        edited({}, {"{'op':'new-terrain','columns':65,'rows':65}",
                    "{'op':'sculpt','brush':'flatten','at':[[500,1000],[1500,1000]],'radius':300,'height':-96}",
                    "{'op':'fill-water','at':[500,1000],'height':-16}"});
    EXPECT_EQ(sectorAt(lake, 560, 1040).slabs->size(), 1U);
    EXPECT_THAT(*sectorAt(lake, 1500, 1000).slabs, IsEmpty());
    const Topology lower = edited(lake, {"{'op':'fill-water','at':[500,1000],'height':-40}"});
    EXPECT_EQ(lower.level().slabCount(), 1U);
    EXPECT_EQ(lower.level().sectors[sectorAt(lower, 500, 1000).slabs->at(0)].ceiling.height, -40);
}

}  // namespace
}  // namespace merlon
