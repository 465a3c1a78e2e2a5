#include "core/edit/houses/houses.h"

#include <gmock/gmock.h>

#include "core/geometry/convex_cover.h"
#include "core/geometry/predicates.h"
#include "core/scene/picking.h"
#include "core/scene/storeys.h"
#include "core/topology/slabs.h"
#include "tests/support/games.h"
#include "tests/support/storeys.h"

namespace merlon {
namespace {

using testing::IsEmpty;

const std::string kDoor = "{'op':'cut-opening','kind':'door','at':[192,-1]}";
const std::string kStorey = "{'op':'add-storey','at':[192,192]}";

double summitAt(const Topology& level, double x, double y) { return openAt(level, x, y).back().first; }

TEST(Houses, AWallHasAThicknessAndAWindowGoesThroughItAtItsOwnHeight) {
    const Topology plain = house();
    EXPECT_EQ(openAt(plain, 192, 8), (Heights{{128, 1024}}));
    EXPECT_EQ(openAt(plain, 192, 192), (Heights{{0, 112}, {128, 1024}}));
    const Topology windows = house({kStorey, "{'op':'cut-opening','kind':'open-window','at':[192,-1]}",
                                    "{'op':'cut-opening','kind':'window','at':[192,-1],'height':192}"});
    EXPECT_EQ(openAt(windows, 192, 2), (Heights{{40, 96}, {168, 224}, {256, 1024}}));
    EXPECT_EQ(openAt(windows, 192, 8), (Heights{{40, 96}, {256, 1024}}));
    EXPECT_EQ(openAt(windows, 192, -2), (Heights{{0, 1024}}));
    EXPECT_THAT(flawsOf(windows), IsEmpty());
}

TEST(Houses, UpperWindowsAreInARowOverAStairwellAndUnderARidge) {
    std::vector<std::string> operations{kStorey, "{'op':'roof','at':[192,192]}"};
    for (const char* at : {"[192,-1]", "[192,385]", "[-1,192]", "[385,192]"})
        operations.push_back(std::string("{'op':'cut-opening','kind':'window','height':192,'at':") + at + "}");
    const Topology built = house(operations);
    for (const auto& [x, y] : {std::pair(190, 2), {190, 382}, {2, 190}, {382, 190}})
        EXPECT_EQ(openAt(built, x, y).at(0), std::pair(168.0, 224.0));
}

TEST(Houses, ADoorOpensAndStairsLeadToTheThirdStorey) {
    const Topology tower = house({kDoor, kStorey, kStorey, "{'op':'place','thing':1,'at':[192,-99]}",
                                  "{'op':'place','object':'exit','at':[192,192,256]}"});
    EXPECT_EQ(openAt(tower, 192, 192), (Heights{{0, 112}, {128, 240}, {256, 368}, {384, 1024}}));
    EXPECT_THAT(complaintsAbout(tower), IsEmpty());
    EXPECT_NEAR(endOfWalk(tower, {192, -99, 0}, {pointAt(192, 192)}).y(), 192, 2);
}

/// How many different lights there are on what faces south at y = 0.
std::size_t lightsOnFront(const Scene& scene) {
    std::set<std::pair<int, bool>> lights;
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            for (const Patch& patch : mesh.patches) {
                if (patch.look == Patch::Look::Solid && patch.normal[1] == -1 &&
                    mesh.verticesOf(patch)[0].position[1] == 0)
                    lights.emplace(patch.light, patch.outdoors);
            }
        }
    }
    return lights.size();
}

TEST(Houses, AnOuterWallHasOneLightAllOver) {
    EXPECT_EQ(
        lightsOnFront(Scene(house({kDoor, kStorey, "{'op':'cut-opening','kind':'window','at':[96,-1],'height':192}"}),
                            starterAssets())),
        1U);
}

TEST(Houses, AThinWallHasNoStripeOverItsPorchAtDusk) {
    Scene scene(edited({}, {"{'op':'new-terrain','columns':33,'rows':33,'at':[-256,-256]}", drawBox(0, 0, 384, 384),
                            "{'op':'make-doorway','at':[192,-9]}"}),
                starterAssets());
    scene.update(edited(scene.topology(), {"{'op':'set-sector','at':[-99,-99],'light':96}"}));
    EXPECT_EQ(lightsOnFront(scene), 1U);
    EXPECT_EQ(staleness(scene), "");
}

TEST(Houses, AGateIsSeenThroughAndStopsThePlayerUntilItIsUsed) {
    const Topology gated = house({"{'op':'cut-opening','kind':'gate','at':[192,-1]}"});
    const Scene scene(gated, starterAssets());
    int through = 0;
    for (int x = 176; x < 208; ++x)
        through +=
            pick(scene, {{x + 0.5, -64, 30}, {0, 1, 0}}, [](const Prop&) { return false; }).value().distance > 100;
    EXPECT_THAT(through, testing::AllOf(testing::Gt(12), testing::Lt(28)));
    EXPECT_EQ(openAt(gated, 192, 8).size(), 1U);
    EXPECT_NEAR(endOfWalk(gated, {192, -99, 0}, {pointAt(192, 192)}).y(), 192, 2);
}

TEST(Roofs, AGableHasOneRidgeAndAHipFallsEveryWay) {
    const std::string roof = "{'op':'roof','at':[192,192],'pitch':0.5,'kind':";
    const Topology hipped = house({roof + "'hipped'}"});
    for (const auto& [x, y] : {std::pair(-8, 192), {392, 192}, {192, -8}, {192, 392}}) {
        EXPECT_NEAR(summitAt(hipped, x, y), 138, 0.01);
        EXPECT_EQ(openAt(hipped, x, y).at(0), std::pair(0.0, 128.0));
    }
    const Topology gabled = edited(hipped, {roof + "'gabled'}"});
    EXPECT_EQ(gabled.level().slabCount(), 5U);
    EXPECT_NEAR(std::max(summitAt(gabled, -8, 191), summitAt(gabled, 191, -8)), 237.5, 0.01);
    EXPECT_EQ(edited(gabled, {roof + "'none'}"}).level().walls.size(), house().level().walls.size());
}

TEST(Roofs, ThePlanShowsTheStoreyUnderOneWithoutIt) {
    const Topology roofed = house({kStorey, "{'op':'roof','at':[192,192]}"});
    EXPECT_EQ(slabInPlan(roofed, pointAt(190, 190), storeysOf(roofed).at(1)).value().top.heightAt(0, 0), 128);
}

TEST(Roofs, AnyOutlineIsCoveredAndAStoreyLiftsItsRoof) {
    for (const char* outline : {"[[500,0],[500,500],[700,500],[700,200],[900,200],[900,0]]",
                                "[[500,0],[520,410],[700,300],[910,450],[830,20],[700,90]]"}) {
        const Topology roofed = house(
            {std::string("{'op':'draw','close':true,'points':") + outline + "}", "{'op':'make-house','at':[600,150]}",
             "{'op':'roof','at':[600,150],'kind':'hipped'}", "{'op':'add-storey','at':[600,150]}"});
        EXPECT_THAT(flawsOf(roofed), IsEmpty());
        for (int x = 503; x < 920; x += 13) {
            for (int y = 3; y < 500; y += 13) {
                if (sectorAt(roofed, x, y).house == 0) continue;
                EXPECT_GT(summitAt(roofed, x, y), 262) << x << ", " << y;
            }
        }
    }
}

TEST(Houses, BattlementsStandOnAThickWallWithGapsBetween) {
    const Topology wall = house(
        {"{'op':'thick-wall','points':[[600,0],[600,400],[800,400]]}", "{'op':'battlements','sectors':[600,200]}"});
    std::map<double, int> summits;
    for (int y = 0; y < 400; ++y) ++summits[summitAt(wall, 600, y + 0.5)];
    EXPECT_THAT(summits,
                testing::ElementsAre(testing::Pair(128, testing::Gt(120)), testing::Pair(168, testing::Gt(220))));
}

TEST(Houses, BattlementsGoAllRoundALargePlatformAsOneSlab) {
    const Topology keep =
        edited(Topology(), {drawBox(-64, -64, 6440, 6440), "{'op':'set-sector','at':[9,9],'ceiling':256}",
                            drawBox(0, 0, 6376, 6376), "{'op':'set-sector','at':[99,99],'floor':96}",
                            "{'op':'battlements','sectors':[99,99]}"});
    EXPECT_EQ(keep.level().slabCount(), 1U);
    const auto isUnderASlab = [&](double x, double y) {
        return !keep.level().sectors[keep.sectorAt(pointAt(x, y))].slabs->empty();
    };
    for (int along = 64; along < 6300; along += 64) {
        for (const double across : {4.0, 6372.0}) {
            EXPECT_TRUE(isUnderASlab(along + 20, across) && isUnderASlab(across, along + 20)) << along;
            EXPECT_FALSE(isUnderASlab(along + 52, across) || isUnderASlab(across, along + 52)) << along;
        }
    }
    EXPECT_TRUE(isUnderASlab(4, 4));
    EXPECT_FALSE(isUnderASlab(99, 99));
}

TEST(Houses, AThickWallThatStartsAtOneLeavesItWholeAndIsOneStoreyHigh) {
    const Topology built = house({kStorey, "{'op':'roof','at':[192,192],'kind':'flat'}",
                                  "{'op':'thick-wall','points':[[380,99],[700,99]],'height':300}"});
    EXPECT_EQ(openAt(built, 600, 99), (Heights{{128, 1024}}));
    EXPECT_EQ(openAt(built, 390, 99), (Heights{{128, 256}, {262, 1024}}));
    EXPECT_EQ(openAt(built, 380, 99), (Heights{{262, 1024}}));
}

TEST(Houses, OneThatIsBuiltInWaterIsDry) {
    const Topology built = house({"{'op':'fill-water','at':[700,99],'height':32}", drawBox(600, 0, 900, 300),
                                  "{'op':'make-house','at':[700,99]}"});
    EXPECT_EQ(sectorAt(built, 700, 99).slabs->size(), 1U);
    EXPECT_EQ(sectorAt(built, 950, 99).slabs->size(), 1U);
}

TEST(Houses, OneOnAHillsideHasLevelFloorsAndNoHillRisesToItsSill) {
    const Topology bare =
        edited({}, {"{'op':'new-terrain','columns':33,'rows':33,'hills':120}",
                    "{'op':'draw','close':true,'as':'house','points':[[300,300],[300,700],[700,700],[700,300]]}"});
    const Topology cut = edited(bare, {"{'op':'cut-opening','kind':'window','at':[500,299]}"});
    const double floor = openAt(cut, 500, 500).at(0).first;
    EXPECT_EQ(openAt(cut, 500, 302).at(0), std::pair(floor + 40, floor + 96));
    for (const double y : {200, 280, 298}) EXPECT_EQ(openAt(cut, 500, y).at(0).first, openAt(bare, 500, y).at(0).first);
    EXPECT_NEAR(openAt(cut, 500, 298).at(0).first, floor, 1);
}

TEST(Houses, ARoomWithClosedWallsBecomesOneWhenAWindowIsCut) {
    const Topology old = edited({}, {"{'op':'new-terrain','columns':33,'rows':33}", drawBox(300, 300, 700, 700),
                                     "{'op':'make-doorway','at':[500,290]}"});
    ASSERT_TRUE(sectorAt(old, 500, 500).isRoofed());
    const Topology cut = edited(old, {"{'op':'cut-opening','kind':'window','at':[299,500]}"});
    EXPECT_TRUE(houseAt(cut.level(), cut.sectorAt(pointAt(500, 500))));
    EXPECT_NEAR(endOfWalk(cut, {500, 200, 0}, {pointAt(500, 500)}).y(), 500, 2);
}

}  // namespace
}  // namespace merlon
