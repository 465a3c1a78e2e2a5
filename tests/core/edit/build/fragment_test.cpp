#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/edit/build/properties.h"
#include "core/edit/build/search.h"
#include "core/edit/build/transform.h"
#include "core/edit/texture/texturing.h"
#include "core/scene/facts.h"
#include "core/scene/picking.h"
#include "core/topology/surfaces.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// The texture coordinates that the floor's mesh has at the point.
std::pair<double, double> floorTexel(const Topology& level, Point point) {
    const Mesh mesh = faceMesh({level, *starterAssets()}, level.face(level.faceAt(point)));
    std::pair<double, double> texel;
    mesh.eachTriangle(mesh.patches[0], [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
        const auto corner = [](const MeshVertex& v) { return Vector3(v.position[0], v.position[1], v.position[2]); };
        const auto hit = Ray{lifted(point, 999), {0, 0, -1}}.toTriangle(corner(a), corner(b), corner(c));
        if (hit)
            texel = {a.u + (b.u - a.u) * hit->towardB + (c.u - a.u) * hit->towardC,
                     a.v + (b.v - a.v) * hit->towardB + (c.v - a.v) * hit->towardC};
    });
    return texel;
}

Topology furnished() {
    return room({drawBox(32, 32, 96, 96), "{'op':'set-sector','at':[64,64],'floor':16,'tag':1}",
                 "{'op':'set-wall','at':[31,64],'lower':'BRICKRED','offset-x':5,'special':62,'tag':1}",
                 drawBox(160, 160, 192, 192), "{'op':'delete-sector','at':[170,170]}",
                 "{'op':'place','thing':3001,'at':[200,64],'angle':45}"});
}

TEST(Duplicate, ARoomBringsItsPlatformPillarAndThingsAndGetsItsOwnTags) {
    const Topology level = edited(furnished(), {"{'op':'duplicate','sectors':[9,9],'by':[256,0]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 2 * (65536 - 4096 - 1024)), Pair(16, 2 * 4096)));
    EXPECT_THAT(flawsOf(level), IsEmpty());
    EXPECT_TRUE(level.level().walls[sideAt(level, 255, 128).wall].isOpening());
    EXPECT_EQ(level.level().objects[ObjectId(1)].at, pointAt(456, 64));
    EXPECT_EQ(sectorAt(level, 320, 64).tag, 2);
    EXPECT_EQ(level.level().walls[sideAt(level, 287, 64).wall].tag, 2);
    EXPECT_TRUE(sectorAt(level, 300, 9).extras.empty()) << "a move along the flats' grid needs no UDMF key";
}

TEST(Duplicate, APlatformKeepsItsStepsTexturesAndStandsOnTheFloorThatItLandsOn) {
    const Topology level =
        edited(furnished(), {drawBox(512, 0, 768, 256), "{'op':'set-sector','at':[600,9],'floor':100,'ceiling':300}",
                             "{'op':'duplicate','sectors':[64,64],'by':[512,0]}"});
    EXPECT_EQ(std::pair(sectorAt(level, 576, 64).floor.height, sectorAt(level, 576, 64).ceiling.height),
              std::pair(116.0, 300.0));
    const Side& step = *level.level().side(sideAt(level, 543, 64));
    EXPECT_EQ(std::pair(step.lower, step.offsetX), std::pair(Name("BRICKRED"), 5.0));
    EXPECT_EQ(level.level().sectors.size(), 4U);
}

TEST(Paste, CoversWhatItLandsOnAndLeavesNoWallInsideItself) {
    const Topology level = edited(furnished(), {drawBox(512, 0, 640, 128), "{'op':'set-sector','at':[600,9],'floor':8}",
                                                "{'op':'duplicate','sectors':[600,9],'by':[-496,16]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 65536 - 16384 - 1024), Pair(8, 2 * 16384)));
    EXPECT_EQ(level.level().walls.size(), 16U);
}

TEST(Cut, GivesAPlatformsGroundBackToItsRoomAndLeavesNothingOfARoom) {
    const Topology level = edited(furnished(), {"{'op':'cut','sectors':[64,64]}"});
    EXPECT_THAT(floorAreas(level), ElementsAre(Pair(0, 65536 - 1024)));
    EXPECT_EQ(level.level().walls.size(), 8U);
    const Level none = edited(furnished(), {"{'op':'cut','sectors':[9,9]}"}).level();
    EXPECT_EQ(none.vertices.size() + none.walls.size() + none.sides.size() + none.sectors.size() + none.objects.size(),
              0U);
}

TEST(Cut, AndCopyLeaveTheFarPiecesOfASurroundedSector) {
    const Topology apart =
        edited(furnished(), {drawBox(1024, 0, 1152, 128), "{'op':'place','thing':3001,'at':[1090,64]}"});
    const Topology level = joinSectors(apart, {apart.sectorAt(pointAt(64, 64)), apart.sectorAt(pointAt(1090, 64))});
    const Level copy = copyOf(level, {level.sectorAt(pointAt(9, 9))});
    EXPECT_EQ(copy.bounds(), box(0, 0, 256, 256));
    EXPECT_THAT(floorAreas(Topology(copy)), ElementsAre(Pair(0, 65536 - 4096 - 1024), Pair(16, 4096)));

    const Topology cut = edited(level, {"{'op':'cut','sectors':[9,9]}"});
    EXPECT_THAT(floorAreas(cut), ElementsAre(Pair(16, 128 * 128)));
    EXPECT_EQ(cut.level().objects.size(), 1U);
    const Topology mirrored = edited(level, {"{'op':'transform','sectors':[9,9],'mirror':'x'}"});
    EXPECT_EQ(mirrored.level().bounds(), level.level().bounds());
    EXPECT_THAT(flawsOf(mirrored), IsEmpty());
}

TEST(Mirror, KeepsTagsAndTurnsThings) {
    const Topology level = edited(furnished(), {"{'op':'transform','sectors':[9,9],'mirror':'x'}"});
    EXPECT_EQ(floorAreas(level), floorAreas(furnished()));
    EXPECT_EQ(sectorAt(level, 192, 64).tag, 1);
    EXPECT_EQ(level.level().side(sideAt(level, 225, 64))->lower, Name("BRICKRED"));
    const Object& imp = (*level.level().objects.begin()).second;
    EXPECT_EQ(std::pair(imp.at, imp.angle), std::pair(pointAt(56, 64), 135.0));
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

RC_GTEST_PROP(TextureLock, EveryPointOfAFloorKeepsItsTexel, ()) {
    const auto upTo = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most)); };
    const Topology before =
        changePlacements(room(), {Item(SectorId(0), FlatKind::Floor)}, [&](TexturePlacement& placement) {
            placement = {1.0 * upTo(64), 1.0 * upTo(64), (1 + upTo(4)) / 2.0, (1 + upTo(4)) / 2.0, 15.0 * upTo(24)};
        });
    const Similarity by{pointAt(upTo(200), 50), upTo(2) == 0, (1 + upTo(6)) / 2.0, 1.0 * upTo(360),
                        pointAt(upTo(999), -upTo(999))};
    const Topology after =
        must(transformSelection(before, {SectorId(0)}, by, factsOf(*starterAssets()), /*lockTextures=*/true)).topology;
    const Point point = pointAt(20 + upTo(200), 20.5 + upTo(200));
    const auto [u, v] = floorTexel(before, point);
    const auto [movedU, movedV] = floorTexel(after, by(point));
    RC_ASSERT(std::abs(std::remainder(u - movedU, 1)) < 1e-3);
    RC_ASSERT(std::abs(std::remainder(v - movedV, 1)) < 1e-3);
}

TEST(TextureLock, ScalingStretchesWallTexturesUnlessItIsOff) {
    const auto scaleAfter = [](const std::string& more) {
        const Topology level = room({"{'op':'transform','sectors':[9,9],'about':[0,0],'scale':2" + more + "}"});
        return placementOf(*level.level().side(sideAt(level, 1, 100)), Tier::Middle).scaleX;
    };
    EXPECT_EQ(scaleAfter(""), 0.5);
    EXPECT_EQ(scaleAfter(",'lock-textures':false"), 1);
}

TEST(Texturing, AFloodStopsAtAnotherTexture) {
    const Topology level =
        room({"{'op':'paint','at':[[1,128],[255,128]],'texture':'BRICKRED'}", "{'op':'split-wall','at':[100,255]}",
              "{'op':'paint','at':[50,255],'texture':'PLASTER','flood':true}"});
    const auto middle = [&](double x, double y) { return level.level().side(sideAt(level, x, y))->middle.text(); };
    EXPECT_THAT((std::array{middle(50, 255), middle(200, 255), middle(1, 128), middle(128, 1)}),
                ElementsAre("PLASTER", "PLASTER", "BRICKRED", "STONEGRY"));
}

TEST(Texturing, ASwitchOnAWallOfItsOwnWidthIsNotCutInTwo) {
    const Topology split = room({"{'op':'split-wall','at':[[96,255],[160,255]]}"});
    const auto offset = [](const Topology& level) { return level.level().side(sideAt(level, 128, 255))->offsetX; };
    EXPECT_EQ(offset(split), 96);
    EXPECT_EQ(offset(edited(split, {"{'op':'paint','at':[128,255],'texture':'SWITCHUP'}"})), 0);
}

TEST(Texturing, AlignmentRunsRoundCornersAndAcrossAChangeOfCeiling) {
    const Topology level =
        edited({}, {drawBox(0, 0, 100, 70), drawBox(100, 0, 150, 70), "{'op':'set-sector','at':[120,9],'ceiling':100}",
                    "{'op':'align-texture','at':[1,30]}"});
    const double width = factsOf(*starterAssets()).sizeOf(Name("STONEGRY"), /*onFlat=*/false).width;
    const auto offsets = [&](double x, double y) {
        return std::pair(level.level().side(sideAt(level, x, y))->offsetX,
                         level.level().side(sideAt(level, x, y))->offsetY);
    };
    EXPECT_EQ(offsets(50, 69), std::pair(std::fmod(70, width), 0.0));
    EXPECT_EQ(offsets(125, 69), std::pair(std::fmod(170, width), 28.0));
    EXPECT_EQ(offsets(149, 30), std::pair(std::fmod(220, width), 28.0));
    EXPECT_TRUE(level.level().side(sideAt(level, 125, 69))->extras.empty());
}

TEST(Texturing, AFittedTextureStartsAndEndsAtItsSurfacesCorners) {
    const Topology level =
        edited({}, {drawBox(10, 20, 110, 90), "{'op':'set-sector','at':[50,50],'ceiling':100}",
                    "{'op':'place-texture','at':[11,50],'unpegged':true}", "{'op':'fit-texture','at':[11,50]}",
                    "{'op':'fit-texture','at':[50,50],'part':'floor'}"});
    const Scene scene(level, starterAssets());
    const auto patches =
        scene.patchesOf({Item(sideAt(level, 11, 50), Tier::Middle), Item(SectorId(0), FlatKind::Floor)});
    ASSERT_EQ(patches.size(), 2U);
    for (const auto& [mesh, patch] : patches) {
        for (const MeshVertex& corner : mesh->verticesOf(*patch))
            EXPECT_LT(std::hypot(std::remainder(corner.u, 1), std::remainder(corner.v, 1)), 1e-4);
    }
}

TEST(Search, ReplacesTexturesByPatternAndTagsOnBothEnds) {
    const Topology level = edited(furnished(), {"{'op':'replace','what':'texture','find':'b?ick*','with':'plaster'}",
                                                "{'op':'replace','what':'tag','find':1,'with':7}",
                                                "{'op':'replace','what':'thing','find':3001,'with':9}"});
    EXPECT_EQ(level.level().side(sideAt(level, 31, 64))->lower, Name("PLASTER"));
    EXPECT_EQ(sectorAt(level, 64, 64).tag, 7);
    const Wall& wall = level.level().walls[sideAt(level, 31, 64).wall];
    EXPECT_EQ(wall.tag, 7);
    EXPECT_EQ(level.level().objects[ObjectId(0)].thingType(), 9);
}

TEST(Search, SelectsWhatIsConnectedOrAlike) {
    const Topology level = edited(furnished(), {drawBox(512, 0, 768, 256)});
    const auto like = [&](const Item& item, Likeness likeness) {
        return selectLike(level, {item}, likeness, factsOf(*starterAssets()));
    };
    const SectorId hall = level.sectorAt(pointAt(9, 9));
    const SectorId platform = level.sectorAt(pointAt(64, 64));
    EXPECT_THAT(like(hall, Likeness::Connected).sectors(), ElementsAre(hall, platform));
    EXPECT_THAT(like(hall, Likeness::Height).sectors(), ElementsAre(hall, level.sectorAt(pointAt(600, 9))));
    EXPECT_THAT(like(platform, Likeness::Tag).walls(), ElementsAre(sideAt(level, 31, 64).wall));
    EXPECT_EQ(like(sideAt(level, 159, 170).wall, Likeness::Connected).size(), 4U);
    EXPECT_EQ(like(Item(sideAt(level, 1, 128), Tier::Middle), Likeness::Texture).size(), 15U);
}

}  // namespace

}  // namespace merlon
