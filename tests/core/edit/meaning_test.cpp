#include <gmock/gmock.h>

#include <set>

#include "core/checks/problems.h"
#include "core/compile/scripted_walk.h"
#include "core/edit/build/transform.h"
#include "core/editor/walk.h"
#include "core/level/tags.h"
#include "core/scene/facts.h"
#include "core/topology/poses.h"
#include "tests/support/levels.h"

// Edits keep what a level means: what its walls do, what is wired to what, and where its textures lie.
namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Wall& wallNear(const Topology& level, double x, double y) {
    return level.level().walls[sideAt(level, x, y).wall];
}

/// Whether the point is in front of the wall that is nearest to it.
bool isInFront(const Topology& level, double x, double y) { return sideAt(level, x, y).facing == Facing::Front; }

Point walkEnd(const Topology& level, Point from, Point to) {
    const WalkResult end = must(walkThrough(level, *starterAssets(), from, {to}, /*uses=*/true));
    return pointAt(end.feet[0], end.feet[1]);
}

bool walksBothWays(const Topology& level, Point a, Point b) {
    return distance(walkEnd(level, a, b), b) < 8 && distance(walkEnd(level, b, a), a) < 8;
}

/// Two rooms, with a door between them from y = 64 to `top`.
Topology roomsWithADoor(int top, const std::vector<std::string>& more = {}) {
    return edited(room({drawBox(256, 64, 272, top), drawBox(272, 0, 528, 256), "{'op':'make-door','at':[264,96]}"}),
                  more);
}

TEST(Welding, ASwitchKeepsItsFlagsAndFacesItsOwnRoom) {
    const Topology level =
        room({drawBox(512, 0, 768, 256), "{'op':'set-wall','at':[520,128],'special':11,'secret':true}",
              "{'op':'set-wall','at':[250,128],'blocksound':true}", "{'op':'move','sectors':[600,128],'by':[-256,0]}"});
    EXPECT_EQ(wallNear(level, 260, 128).action.special, 11);
    EXPECT_TRUE(isInFront(level, 260, 128));
    EXPECT_EQ(wallNear(level, 260, 128).flags, kTwoSided | kSecret | kBlocksSound);
}

TEST(Welding, IsRefusedRatherThanLoseOneOfTwoActions) {
    const Topology level = room({drawBox(512, 0, 768, 256), "{'op':'set-wall','at':[520,128],'special':11}",
                                 "{'op':'set-wall','at':[250,128],'special':51}"});
    EXPECT_THAT(errorOf(moveBy(level, cargoOf(level, {level.sectorAt(pointAt(600, 9))}), pointAt(-256, 0))),
                HasSubstr("two walls with actions would become one at (256, 128)"));
}

TEST(Welding, AStrokeAlongPartOfAWallChangesNothingOfIt) {
    const Topology level = roomsWithADoor(192, {drawBox(224, 96, 256, 160)});
    for (const int y : {70, 128, 186}) {
        EXPECT_EQ(wallNear(level, 254, y).action.special, 1);
        EXPECT_TRUE(isInFront(level, 254, y));
    }
}

TEST(Welding, AStairAlongAHousesWallLeavesItStanding) {
    const Topology level =
        edited({}, {"{'op':'new-terrain','at':[-512,-512],'columns':33,'rows':33}", drawBox(0, 0, 320, 256),
                    "{'op':'stair','foot':[[256,32],[320,32]],'to':[288,224]}"});
    for (int y = 40; y < 224; y += 24) EXPECT_TRUE(wallNear(level, 322, y).closed) << y;
    const Sector& top = sectorAt(level, 288, 220);
    EXPECT_EQ(top.floor.height - top.plinth, sectorAt(level, 8, 8).floor.height) << "the ground outside stays";
}

TEST(Welding, ADoorThatIsPastedBetweenTwoRoomsOpensAndLooksLikeOne) {
    const Topology level = roomsWithADoor(192, {drawBox(0, 512, 256, 768), drawBox(272, 512, 528, 768),
                                                "{'op':'duplicate','sectors':[264,96],'by':[0,512]}"});
    EXPECT_TRUE(walksBothWays(level, pointAt(64, 640), pointAt(400, 640)));
    EXPECT_EQ(level.level().side(sideAt(level, 254, 640))->upper, Name("DOORWOOD"));
}

TEST(Welding, AWallThatLosesItsFrontLosesItsActionRatherThanTurnItRound) {
    const Topology level = roomsWithADoor(192, {"{'op':'delete-sector','at':[64,64]}"});
    EXPECT_EQ(wallNear(level, 258, 128).action.special, 0);
    EXPECT_EQ(wallNear(level, 270, 128).action.special, 1);
}

TEST(Splitting, LeavesAScaledTextureWhereItWas) {
    for (const std::string scale : {"2", "-1", "0.5"}) {
        const Topology whole = room({"{'op':'set-wall','at':[128,250],'side-keys':{'scalex_mid':" + scale + "}}"});
        const Topology split = edited(whole, {"{'op':'draw','points':[[37,0],[37,256]]}"});
        for (const int x : {20, 49, 200}) {
            EXPECT_NEAR(textureRunAt(split, sideAt(split, x, 255), Tier::Middle, pointAt(x, 256)),
                        textureRunAt(whole, sideAt(whole, x, 255), Tier::Middle, pointAt(x, 256)), 1e-4)
                << scale;
        }
    }
}

TEST(Splitting, AndDeletingTheVertexAgainRestoresBothSidesOfAnOpening) {
    const Topology whole = room({"{'op':'draw','points':[[128,0],[128,256]]}"});
    const Topology again =
        edited(whole, {"{'op':'split-wall','at':[128,50]}", "{'op':'delete','vertices':[[128,50]]}"});
    for (const int x : {126, 130})
        EXPECT_EQ(*again.level().side(sideAt(again, x, 128)), *whole.level().side(sideAt(whole, x, 128)));
}

TEST(ClosedStroke, ASecondCorridorLeavesTheCoreBetweenThemSolid) {
    const Topology level = edited({}, {drawBox(0, 0, 256, 512), drawBox(512, 0, 768, 512), drawBox(256, 32, 512, 96),
                                       drawBox(256, 416, 512, 480)});
    EXPECT_FALSE(level.sectorAt(pointAt(384, 256)));
    EXPECT_TRUE(level.sectorAt(pointAt(384, 448)));
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

/// A room with a square in it, in a map whose actions are ZDoom's.
Topology zdoomRoom(const std::vector<std::string>& more) {
    Level level = room({drawBox(96, 96, 160, 160)}).level();
    Origin origin{.format = MapFormat::Udmf};
    origin.keys.set("namespace", std::string("zdoom"));
    level.origin = origin;
    return edited(Topology(level), more);
}
const std::string kCopyNorth = "{'op':'duplicate','sectors':[8,8],'by':[0,1024]}";

const Object& objectAt(const Topology& level, double x, double y) {
    return level.level().objects[level.objectsIn(Box::around(pointAt(x, y), kUnit)).at(0)];
}

TEST(Copies, HaveTheirOwnThingIdsLineIdsAndMoreIds) {
    const Topology level =
        zdoomRoom({"{'op':'set-sector','at':[128,128],'tag':1,'keys':{'moreids':'2 3'}}",
                   "{'op':'place','thing':14,'at':[32,32]}", "{'op':'set-object','at':[32,32],'tag':5}",
                   "{'op':'set-wall','at':[2,128],'special':70,'args':[5]}",
                   "{'op':'set-wall','at':[254,128],'special':11,'args':[2,16],'tag':7}",
                   "{'op':'set-wall','at':[128,254],'special':55,'args':[7,5]}", kCopyNorth});
    const int thing = objectAt(level, 32, 1056).thing->tag;
    const Wall& opener = wallNear(level, 254, 1152);
    EXPECT_EQ(wallNear(level, 2, 1152).action.args[0], thing);
    EXPECT_THAT(wallNear(level, 128, 1278).action.args, ElementsAre(opener.tag, 5, 0, 0, 0));
    EXPECT_THAT(tagsOf(sectorAt(level, 128, 1152)), ElementsAre(1, opener.action.args[0], 3));
    EXPECT_EQ((std::set{1, 2, 3, 5, 7, thing, opener.tag, opener.action.args[0]}.size()), 8);
}

TEST(Copies, AFreeTagIsNoneOfTheMoreIds) {
    const Topology level = zdoomRoom({"{'op':'set-sector','at':[128,128],'tag':1,'keys':{'moreids':'2 3'}}"});
    EXPECT_EQ(freeTag(usedTags(level.level())), 4);
}

TEST(Copies, HaveTheirOwnNamesAndNoSecondStart) {
    const Topology level = room(
        {"{'op':'place','thing':1,'at':[200,200]}",
         "{'op':'place','object':'group','name':'key','at':[32,32],'components':{'pickup':{}}}",
         "{'op':'place','object':'teleporter','at':[64,64],'components':{'trigger':{'to':'key'}}}",
         R"({'op':'place','object':'script','at':[96,96],'components':{'script':{'source':'SAY \'é key\' : TELEPORT \'key\''}}})",
         kCopyNorth});
    EXPECT_EQ(objectAt(level, 32, 1056).name, Name("key 2"));
    EXPECT_EQ(objectAt(level, 32, 1056).component("pickup")->text("item"), "key");
    EXPECT_EQ(objectAt(level, 64, 1088).component("trigger")->text("to"), "key 2");
    EXPECT_EQ(objectAt(level, 64, 64).component("trigger")->text("to"), "key");
    EXPECT_EQ(objectAt(level, 96, 1120).component("script")->text("source"), R"(SAY "é key" : TELEPORT "key 2")");
    EXPECT_EQ(level.level().thingsOfType(kPlayerStart).size(), 1);
}

TEST(Copies, OfARoomWithoutItsDoorHaveNoActionThatNeedsOne) {
    EXPECT_EQ(wallNear(roomsWithADoor(192, {kCopyNorth}), 254, 1152).action.special, 0);
}

TEST(Transforming, TakesTheTerrainAlong) {
    const Topology hills =
        edited({}, {"{'op':'new-terrain','at':[-1024,-512],'columns':65,'rows':33,'hills':200,'seed':1}"});
    const Selection all{hills.sectorAt({})};
    for (const Similarity& by : {Similarity{.angle = 90}, Similarity{.mirrored = true}, Similarity{.scale = 2},
                                 Similarity{.mirrored = true, .scale = 0.5, .angle = 30, .shift = pointAt(64, 0)}}) {
        const Topology after =
            must(transformSelection(hills, all, by, factsOf(*starterAssets()), /*lockTextures=*/true)).topology;
        EXPECT_EQ(after.level().terrains.size(), 1);
        for (const Point point : {pointAt(800, 96), pointAt(-640, -320), pointAt(256, 384)}) {
            EXPECT_NEAR(groundUnder(after, by(point)), groundUnder(hills, point), by.angle == 30 ? 1 : 1e-9);
        }
    }
}

TEST(Transforming, AMirrorMirrorsAModelWithoutTurningItInsideOut) {
    const Scratch scratch;
    const std::string file = scratch.write("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 0 -1\nf 1 2 3\n");
    const Topology level = room({"{'op':'place','model':'" + file + "','at':[64,64],'angle':30}"});
    const Topology mirrored = edited(level, {"{'op':'transform','sectors':[8,8],'mirror':'x'}"});
    const auto cornersIn = [](const Topology& own) {
        const Scene scene(own, starterAssets());
        const Prop& prop = scene.props().all().begin()->second;
        std::vector<Vector3> corners;
        for (const std::uint32_t index : prop.mesh->indices)
            corners.push_back(prop.pose.toWorld(vectorOf(prop.mesh->vertices[index].position)));
        return corners;
    };
    const std::vector<Vector3> before = cornersIn(level);
    const std::vector<Vector3> after = cornersIn(mirrored);
    for (const auto& [own, other] : {std::pair(0, 0), {1, 2}, {2, 1}})
        EXPECT_TRUE(after[own].isApprox(Vector3(256 - before[other].x(), before[other].y(), 0), 1e-6)) << after[own];
}

TEST(Transforming, AMirroredRoomKeepsItsDoorWhereverThatIsInItsWall) {
    for (const int top : {192, 128}) {
        for (const char* sectors : {"[8,8]", "[264,96]", "[400,8]"}) {
            const Topology level =
                roomsWithADoor(top, {std::string("{'op':'transform','mirror':'y','sectors':") + sectors + "}"});
            EXPECT_TRUE(walksBothWays(level, pointAt(64, 96), pointAt(400, 96))) << top << sectors;
            for (const Problem& problem : findProblems(level, *starterAssets()))
                EXPECT_EQ(problem.kind, Problem::Kind::NoPlayerStart) << problem.message;
        }
    }
}

TEST(Tiles, ThatTouchASectorOpenItsWallForAsLongAsTheyDo) {
    const Topology alone = room({drawBox(512, 0, 768, 256), "{'op':'place','thing':1,'at':[64,64]}",
                                 "{'op':'place','object':'exit','at':[700,200]}"});
    const Topology tiled =
        edited(alone, {"{'op':'paint-tiles','model':':/kit/floor.obj','ground':true,'at':[[320,64,0],[448,64,0]]}"});
    EXPECT_TRUE(walksBothWays(tiled, pointAt(64, 64), pointAt(600, 64)));
    EXPECT_LT(toUnits(walkEnd(tiled, pointAt(64, 200), pointAt(600, 200)).x), 256);
    EXPECT_THAT(findProblems(tiled, *starterAssets()), IsEmpty());

    Scene scene(alone, starterAssets());
    const auto southEndOfTheEastWall = [&] {
        const Scene::Piece wall{Scene::Piece::Kind::Wall, sideAt(alone, 254, 128).wall.value};
        return scene.chunks().at(*scene.chunkOf(wall)).meshes->at(wall).bounds.low[1];
    };
    scene.update(tiled);
    EXPECT_EQ(southEndOfTheEastWall(), 128);
    scene.update(edited(tiled, {"{'op':'move','objects':[320,64],'by':[-64,0]}"}));
    EXPECT_EQ(southEndOfTheEastWall(), 0);
    EXPECT_EQ(staleness(scene), "");
}

TEST(Effects, OfBoomsAddToOneAnother) {
    constexpr int kBlinks = 1, kGlows = 8, kDamage5 = 32, kDamage10 = 64, kSecretBit = 128;
    const Numbering& boom = starterAssets()->definitions.doom;
    EXPECT_EQ(boom.withEffect(kBlinks, kSecretBit), kBlinks + kSecretBit);
    EXPECT_EQ(boom.withEffect(kBlinks + kSecretBit, kGlows), kGlows + kSecretBit);
    EXPECT_EQ(boom.withEffect(kBlinks + kDamage5, kDamage10), kBlinks + kDamage10);
    EXPECT_EQ(boom.withEffect(kBlinks + kSecretBit, kSecretBit), kBlinks);
    EXPECT_EQ(boom.withEffect(kBlinks + kSecretBit, 0), 0);
    EXPECT_EQ(starterAssets()->definitions.hexen.withEffect(65, 1024), 1089);
}

}  // namespace
}  // namespace merlon
