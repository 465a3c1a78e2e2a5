#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "core/edit/build/bridge.h"
#include "core/edit/build/property_copy.h"
#include "core/edit/build/search.h"
#include "core/level/texture_placement.h"
#include "core/scene/facts.h"
#include "core/scene/scene.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

using testing::IsEmpty;

double totalFloorOf(const Topology& level) {
    double sum = 0;
    for (const auto& [height, area] : floorAreas(level)) sum += area;
    return sum;
}

TEST(Grids, EachCellIsASector) {
    const Topology level = edited({}, {"{'op':'grid','box':[0,0,256,192],'columns':4,'rows':3}"});
    EXPECT_EQ(level.level().sectors.size(), 12U);
    EXPECT_EQ(totalFloorOf(level), 256 * 192);
    EXPECT_THAT(flawsOf(level), IsEmpty());
    EXPECT_ANY_THROW((void)edited({}, {"{'op':'grid','box':[0,0,256,192],'columns':65,'rows':3}"}));
}

TEST(Bevels, CutOrRoundCornersAndTakeAtMostHalfAWall) {
    const std::string all = "{'op':'bevel','at':[[0,0],[0,256],[256,256],[256,0]],";
    EXPECT_EQ(totalFloorOf(room({all + "'by':32}"})), 256 * 256 - 2 * 32 * 32);
    EXPECT_EQ(totalFloorOf(room({all + "'by':999}"})), 256 * 256 / 2);
    const Topology round = room({all + "'by':128,'pieces':8}"});
    EXPECT_NEAR(totalFloorOf(round), std::numbers::pi * 128 * 128, 600);
    EXPECT_THAT(flawsOf(round), IsEmpty());
    const Topology pillar =
        room({drawBox(96, 96, 160, 160), "{'op':'delete','sectors':[128,128]}", "{'op':'bevel','at':[96,96],'by':16}"});
    EXPECT_EQ(totalFloorOf(pillar), 256 * 256 - 64 * 64 + 16 * 16 / 2);
}

TEST(Bridges, JoinTwoRoomsInEvenSteps) {
    const Topology level = room({drawBox(512, 0, 768, 256), "{'op':'set-sector','at':[600,9],'floor':64,'ceiling':192}",
                                 "{'op':'bridge','at':[[255,128],[513,128]]}"});
    EXPECT_THAT(floorAreas(level), testing::SizeIs(5));
    EXPECT_EQ(sectorAt(level, 384, 128).floor.height, 32);
    EXPECT_EQ(totalFloorOf(level), 768 * 256);
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(Bridges, AreSoundOrRefusedWhereverTheSecondRoomLies) {
    std::mt19937 random(19);
    int built = 0;
    for (int i = 0; i < 24; ++i) {
        const int x = 384 + static_cast<int>(random() % 512);
        const int y = static_cast<int>(random() % 1024) - 512;
        const Topology before = room({drawBox(x, y, x + 128, y + 128)});
        const std::array<Point, 3> walls{pointAt(x + 1, y + 64), pointAt(x + 64, y + 1), pointAt(x + 64, y + 127)};
        const Result<BuiltBridge> bridge = bridgeWalls(
            before, {sideAt(before, 255, 128).wall, nearestSide(before, walls.at(i % 3)).wall}, std::nullopt);
        if (!bridge) continue;
        ++built;
        const Topology& after = bridge->topology;
        EXPECT_THAT(flawsOf(after), IsEmpty());
        EXPECT_THAT(connectedSectors(after.level(), {after.sectorAt(pointAt(9, 9))}, [](WallSide) { return true; }),
                    testing::Contains(after.sectorAt(pointAt(x + 64, y + 64))));
    }
    EXPECT_GT(built, 12);
}

TEST(CopiedProperties, AllOrChosenOnesAreCopied) {
    const Topology before = room({drawBox(256, 0, 512, 256),
                                  "{'op':'set-sector','at':[9,9],'floor':16,'light':96,'tag':4,'floor-texture':'"
                                  "COBBLES','keys':{'gravity':2}}"});
    const Topology all = edited(before, {"{'op':'copy-properties','from':[9,9],'sectors':[300,9]}"});
    EXPECT_EQ(sectorAt(all, 300, 9), sectorAt(all, 9, 9));
    const Topology some = edited(before, {"{'op':'copy-properties','from':[9,9],'sectors':[300,9],'only':['light']}"});
    Sector expected = sectorAt(before, 300, 9);
    expected.light = 96;
    EXPECT_EQ(sectorAt(some, 300, 9), expected);
}

TEST(CopiedProperties, AWallStaysSolidOrOpenAndKeepsWhatItShows) {
    const Topology before = room({drawBox(256, 0, 512, 256), "{'op':'set-sector','at':[300,9],'floor':16}",
                                  "{'op':'set-wall','at':[1,128],'special':11,'middle':'BRICKRED'}"});
    for (const char* way : {"'from':[1,128],'walls':[255,128]", "'from':[255,128],'walls':[1,128]"}) {
        const Topology after = edited(before, {"{'op':'copy-properties'," + std::string(way) + "}"});
        EXPECT_THAT(flawsOf(after), IsEmpty());
        EXPECT_EQ(after.level().walls[sideAt(after, 1, 128).wall].action,
                  after.level().walls[sideAt(after, 255, 128).wall].action);
        EXPECT_TRUE(after.level().side(sideAt(after, 255, 128))->middle.empty());
    }
}

TEST(CopiedProperties, SimilarRecordsAreThoseThatPastingWouldNotChange) {
    const Topology level =
        room({drawBox(256, 0, 512, 256), drawBox(512, 0, 768, 256), "{'op':'set-sector','at':[300,9],'light':96}",
              "{'op':'set-sector','at':[600,9],'tag':3}"});
    const CopiedProperties first =
        copyProperties(level.level(), level.sectorAt(pointAt(9, 9)), factsOf(*starterAssets())).value();
    EXPECT_EQ(similarTo(level, first, tellingProperties(Item::Kind::Sector)).size(), 2U);
    EXPECT_EQ(similarTo(level, first, {"floor"}).size(), 3U);
    EXPECT_EQ(similarTo(level, first, {"light", "tag"}).size(), 1U);
}

TEST(TagRanges, ARangeIsFreeAndPairsWallsWithSectors) {
    const Topology level =
        room({drawBox(256, 0, 512, 256), drawBox(512, 0, 768, 256), "{'op':'set-sector','at':[9,9],'tag':2}",
              "{'op':'tag-range','sectors':[[600,9],[300,9]],'walls':[[600,255],[300,255]]}"});
    EXPECT_EQ(sectorAt(level, 600, 9).tag, 3);
    EXPECT_EQ(sectorAt(level, 300, 9).tag, 4);
    EXPECT_EQ(level.level().walls[sideAt(level, 300, 255).wall].tag, 4);
    EXPECT_ANY_THROW((void)edited(level, {"{'op':'tag-range','sectors':[[600,9],[300,9]],'first':1,'step':-1}"}));
}

TEST(TrickSides, CanNameAnotherSectorAndKeepItThroughASave) {
    const Topology level = room({drawBox(64, 64, 128, 128),
                                 "{'op':'set-side-sector','at':[[63,96],[129,96],[96,63],[96,129]],'sector':[96,96]}"});
    const Scratch scratch;
    must(saveLevel(scratch.path("trick.wad"), level.level()));
    const Topology saved(must(openLevel(scratch.path("trick.wad"))));
    const WallSide side = sideAt(saved, 63, 96);
    EXPECT_EQ(saved.level().sectorOn(side), saved.level().sectorOn(side.other()));
}

TEST(FlatTextures, AlignedToAWallStartAtItsStartAndRunAlongIt) {
    const Topology level = edited({}, {"{'op':'draw','points':[[10,20],[110,95],[210,20]],'close':true}",
                                       "{'op':'align-flat','at':[110,40],'wall':[62,56]}"});
    const Scene scene(level, starterAssets());
    const auto [mesh, patch] = scene.patchesOf({Item(level.sectorAt(pointAt(110, 40)), FlatKind::Floor)}).at(0);
    std::map<float, MeshVertex> corners;
    for (const MeshVertex& vertex : mesh->verticesOf(*patch)) corners[vertex.position[0]] = vertex;
    EXPECT_NEAR(std::remainder(corners[10].u, 1), 0, 1e-4);
    EXPECT_NEAR(std::remainder(corners[10].v, 1), 0, 1e-4);
    EXPECT_NEAR(corners[110].v, corners[10].v, 1e-4);
    EXPECT_NEAR(corners[110].u - corners[10].u, 125 / patch->texture->width(), 1e-4);
}

TEST(Props, PointTowardAPlaceAndSitOnSlopes) {
    const Topology level =
        room({"{'op':'slope','at':[9,9],'through':[[0,0,0],[0,256,0],[256,0,64]]}",
              "{'op':'place','thing':3001,'at':[32,32]}", "{'op':'place','model':':/kit/crate.obj','at':[128,128]}",
              "{'op':'point-objects','at':[32,32],'toward':[32,200]}", "{'op':'drop','at':[128,128]}"});
    EXPECT_EQ(level.level().objects[level.level().thingsOfType(3001).at(0)].angle, 90);
    const Scene scene(level, starterAssets());
    const Prop& crate = *scene.props().find(level.level().thingsOfType(0).at(0));
    for (int corner = 0; corner < 4; ++corner) {
        const Vector3 foot = crate.pose.toWorld(cornerOf(crate.mesh->bounds, corner));
        EXPECT_NEAR(foot.z(), groundUnder(level, planPoint(foot)), 0.01);
    }
    EXPECT_EQ(edited(level, {"{'op':'drop','at':[128,128]}"}).level(), level.level());
}

TEST(Props, ADoomThingIsPointedInADirectionThatItsEngineHas) {
    const Topology level = levelFor({.game = "boom"}, {"{'op':'place','thing':3001,'at':[0,0]}",
                                                       "{'op':'point-objects','at':[0,0],'toward':[-5,-200]}"});
    EXPECT_EQ(level.level().objects[level.level().thingsOfType(3001).at(0)].angle, 270);
}

TEST(FindingByName, TakesNames) {
    const Topology level = levelFor(
        {.game = "gzdoom"}, {drawBox(0, 0, 256, 256), "{'op':'place','thing':3001,'at':[32,32]}",
                             "{'op':'place','thing':2011,'at':[96,32]}", "{'op':'place','thing':9057,'at':[160,32]}",
                             "{'op':'set-sector','at':[9,9],'special':1024}"});
    const AssetsPtr assets = assetsOf(level.level());
    const auto count = [&](Sought sought, const char* text) {
        return must(findItems(level, sought, text, factsOf(*assets))).size();
    };
    EXPECT_EQ(count(Sought::ThingType, " Imps "), 1U);
    EXPECT_EQ(count(Sought::ThingType, "DoomImp"), 1U);
    EXPECT_EQ(count(Sought::ThingType, "im"), 2U);
    EXPECT_EQ(count(Sought::Effect, "secret"), 1U);
    EXPECT_THAT(errorOf(findItems(level, Sought::ThingType, "dragon", factsOf(*assets))),
                testing::HasSubstr("nothing called"));
    EXPECT_EQ(edited(level, {"{'op':'replace','what':'thing','find':'imp','with':'demon'}"})
                  .level()
                  .thingsOfType(3002)
                  .size(),
              1U);
}

}  // namespace
}  // namespace merlon
